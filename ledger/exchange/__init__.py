"""Whole files in and out. What this module exports is public; docs/library.md describes it."""

from ledger.exchange.archive import backup, export_ledger, import_ledger
from ledger.exchange.checking import Verified, salvage, verify
from ledger.exchange.data_files import import_data
from ledger.exchange.homebrew import import_rules
from ledger.exchange.recovery import Backup, Backups, Recovered, list_backups, recover
from ledger.exchange.roster import Enrolled, import_party

__all__ = [
    "Backup",
    "Backups",
    "Enrolled",
    "Recovered",
    "Verified",
    "backup",
    "export_ledger",
    "import_data",
    "import_ledger",
    "import_party",
    "import_rules",
    "list_backups",
    "recover",
    "salvage",
    "verify",
]
