"""Reading a homebrew pack: TOML in the built-in games' schema, however it was saved."""

import re
from pathlib import Path
from typing import Any

from ledger import limits
from ledger.campaign import Campaign, StrPath
from ledger.entries import Intent
from ledger.errors import NotUnderstood, all_at_once
from ledger.kit.packs import inspect_pack
from ledger.receipt import Receipt
from ledger.text_files import read_text
from ledger.values import plain_minus

# Strings and comments come first, so that nothing inside them is taken for anything else.
_TOKEN = re.compile(
    r'''(?P<kept>"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#[^\n]*+)
    | [“„”](?P<curly>[^“”"\n]*+)[”“"] | ‘(?P<single>[^\n]{0,2000}?)’(?=\s*(?:[,\]}\#\n]|$))
    | (?P<truth>\b(?:true|false|yes|no)\b(?=[ \t]*(?:[,\]}\#\n]|$))(?<!\.no))
    | (?P<other>[^\x00-\x7f])''',
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def import_rules(
    campaign: Campaign, source: StrPath, *, dry_run: bool = False, by: str = "", label: str = ""
) -> Receipt:
    """The pack is stored in the ledger and applies from that entry on. A faulty one gets all its errors at once."""
    source = Path(source)
    saved = read_text(source, limits.TABLE_BYTES)
    receipt = load_pack(campaign, _parsed(saved.text, source.name), source.name, dry_run=dry_run, by=by, label=label)
    receipt.notices += saved.notices
    return receipt


def load_pack(
    campaign: Campaign, document: dict[str, Any], name: str, *, dry_run: bool, by: str, label: str
) -> Receipt:
    pack, problems = inspect_pack(campaign.now().table, document)
    if problems:
        raise all_at_once(NotUnderstood, name, problems)
    return campaign.submit(Intent("import", pack=pack), dry_run=dry_run, by=by, label=label)


def _parsed(text: str, name: str) -> dict[str, Any]:
    import tomllib

    _check_size(text, name)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_TOKEN.sub(_straightened, text))
    except ValueError as error:
        raise NotUnderstood(
            f"{name} is not valid TOML: {error}.",
            "Nothing was loaded. Text needs quotes, and a title line needs a # before it.",
        ) from None


def _straightened(token: re.Match[str]) -> str:
    """What a word processor does to TOML, undone."""
    text = token[token.lastgroup or 0]
    if token.lastgroup in ("curly", "single"):
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if token.lastgroup == "truth":
        return "true" if text.lower() in ("true", "yes") else "false"
    return plain_minus(text) if token.lastgroup == "other" else text


def _check_size(text: str, name: str) -> None:
    """The parser recurses on brackets and is slow on long dotted keys, so both are bounded first."""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.LINE:
            raise NotUnderstood(f"{name}, line {number}: over the limit of {limits.LINE:,} characters.", "Break it up.")
    bare, depth = _TOKEN.sub(lambda token: "\n" * token[0].count("\n"), text), 0
    for number, line in enumerate(bare.split("\n"), 1):
        deepest = max(part.count(".") for part in line.split("="))
        for bracket in re.findall(r"[][{}]", line):
            depth = max(0, depth + (1 if bracket in "[{" else -1))
            deepest = max(deepest, depth)
        if deepest > limits.NESTING:
            raise NotUnderstood(
                f"{name}, line {number}: nested deeper than the limit of {limits.NESTING}.", "Check its brackets."
            )
