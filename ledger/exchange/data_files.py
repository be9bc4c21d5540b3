"""Reading a JSON file of a game's content, which the game turns into a homebrew pack."""

import json
import re
from pathlib import Path

from ledger import limits
from ledger.campaign import Campaign, StrPath
from ledger.errors import NotUnderstood, all_at_once
from ledger.exchange.homebrew import load_pack
from ledger.kit.game import Game
from ledger.receipt import Receipt
from ledger.text_files import read_text
from ledger.values import quote


def import_data(
    campaign: Campaign, source: StrPath, *, dry_run: bool = False, by: str = "", label: str = ""
) -> Receipt:
    """As `import_rules`. Only what the game reads from the file is stored."""
    source = Path(source)
    saved = read_text(source, limits.DATA_BYTES)
    document, problems = Game.of(campaign.now().table).read_data(_parsed(saved.text, source.name))
    if problems:
        raise all_at_once(NotUnderstood, source.name, problems)
    receipt = load_pack(campaign, document, source.name, dry_run=dry_run, by=by, label=label)
    receipt.notices += saved.notices
    return receipt


def _parsed(text: str, name: str) -> object:
    advice = "Nothing was loaded. Mend it there, or download it again as a raw file."
    if not text.strip():
        raise NotUnderstood(f"{name} is empty.", "Download it again as a raw file.")
    if text.lstrip().startswith("<"):
        raise NotUnderstood(f"{name} is a web page, not JSON.", "Download it again as a raw file.")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise NotUnderstood(f"{name} is not valid JSON at {where}: {_cause(error)}.", advice) from None
    except (ValueError, RecursionError):
        raise NotUnderstood(f"{name} has a number too long or brackets too deep to read.", advice) from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after:
        return "it ends too soon"
    if re.match(r",\s*[]}]", before[-1:] + after):
        return "there is a comma before the closing bracket"
    return f"{error.msg.removesuffix(' at').lower()}, where it has {quote(after.splitlines()[0])}"
