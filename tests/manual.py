"""Runs the examples in the manual and writes its generated pages. `make docs` saves the result."""

import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest import mock

from cli.verbs import EVERYWHERE, VERBS
from tests import interface
from tests.ledgers import ROOT, tally

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def refreshed(page):
    """The page as it should be, after running its blocks in the present folder.

    `file=NAME` saves a block. A `console` block's output is rewritten, and left out if it is `quiet`.
    `python` blocks are run, and a page's other `play` blocks are run as one script.
    """
    text, script = {"commands.md": commands, "json.md": json_page}.get(page.name, lambda: page.read_text("utf-8"))(), []

    def run(block):
        language, options, body = block.groups()
        if name := options.partition("file=")[2]:
            Path(name).write_text(body, "utf-8")
        elif language == "play":
            script.append(body)
        elif language == "python":
            exec(body, {"__name__": "example"})
        elif language == "console":
            body = "".join(_transcript(line, "quiet" in options) for line in body.splitlines() if line.startswith("$ "))
        return f"```{language}{options}\n{body}```"

    text = _BLOCK.sub(run, text)
    if script:
        Path("page.play").write_text("".join(script), "utf-8")
        status, _, err = tally("run page.play")
        assert status == 0, err
    return text


def _transcript(line, quiet):
    status, out, err = tally(line.removeprefix("$ tally "))
    assert status == 0 or (status == 1 and not quiet), err
    return line + "\n" + ("" if quiet else out + err)


def commands():
    parts = [
        "# Commands\n\nGenerated from `--help`. [Language](language.md) explains names, paths, details and dice.\n"
    ]
    with mock.patch.dict(os.environ, COLUMNS="80"):
        parts.append(f"```text\n{tally('--help').out}```\n")
        parts.append("Every command takes these, which are left out below.\n\n| Flag | Meaning |\n|---|---|")
        parts[-1] += (
            "".join(
                f"\n| `{f'--{name} {flag.value}'.strip()}` | {flag.help} |" for name, flag in EVERYWHERE.items()
            ).replace("*", r"\*")
            + "\n"
        )
        for verb in VERBS:
            text = re.sub(r"\nArguments:\n.*?\n\n", "\n", tally(f"{verb} --help").out, flags=re.DOTALL)
            text = text.partition("  -c, --campaign")[0].removesuffix("\nOptions:\n")
            parts.append(f"## {verb}\n\n```text\n{text}```\n")
    return "\n".join(parts)


def json_page():
    rows = "".join(f"| {name} | {document} |\n" for name, document in interface.DOCUMENTS.items())
    shapes = ""
    for name, (about, fields) in interface.structs().items():
        shapes += f"| `{name}` | {', '.join(f'`{field}`: {kind}' for field, kind in fields.items())} | {about} |\n"
    return f"""# JSON output

`--json` prints one document, in ASCII. Later versions may add fields, and never remove or change one. This page is
generated from the types. A *value* is a number, a boolean, a string, a list of strings or null. `Rolled`, `Face` and
`Modifier` are as [stored](format.md), so a field that has its default is left out; `physical` defaults to true.

An error goes to standard error as `error`, `hints` and `status`. A conflict adds `conflicts`, each with `entry`,
`command`, `reason` and `keepable`, and damage adds `entry`.

| Command | Document |
|---|---|
{rows}
| Type | Fields | Notes |
|---|---|---|
{shapes}"""


if __name__ == "__main__":
    for each in PAGES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            each.write_text(refreshed(each), "utf-8", newline="\n")
