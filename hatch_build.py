"""Puts a parsed copy of each game's rules in the wheel, so that an install is quick even where it can't write."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ParsedRules(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = TemporaryDirectory()
        if version == "editable":  # a checkout makes its own
            return
        root = Path(self.root)
        parsed = runpy.run_path(str(root / "ledger/model/parsed.py"))  # importing it would need tally's dependencies
        for package in root.glob("ledger/games/*/__init__.py"):
            game = package.parent
            copy = Path(self.scratch.name, game.name)
            copy.write_bytes(parsed["copy_of"](parsed["sources_in"](game)))
            build_data["force_include"][str(copy)] = f"ledger/games/{game.name}/{parsed['COPY']}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
