"""Every command and flag, once. The shell, the prompt, scripts, `--help` and completion all read this table."""

from typing import NamedTuple

from ledger.language.resolve import USAGE


class Flag(NamedTuple):
    """A flag with a `value` takes one."""

    help: str
    value: str = ""


class Spec(NamedTuple):
    """`handler` is `module.function` under `cli.commands`, imported only when the command is run."""

    group: str
    handler: str
    usage: str
    summary: str
    example: str
    flags: tuple[str, ...]


FLAGS = {
    "campaign": Flag("The campaign file. Otherwise $TALLY_CAMPAIGN, or the only *.tally in this folder.", "FILE"),
    "json": Flag("Print one JSON document."),
    "as": Flag("Who is typing.", "NAME"),
    "dry-run": Flag("Show what would happen, and write nothing."),
    "force": Flag("Overrule a refusal, and record the entry as a ruling."),
    "cascade": Flag("Revert the later entries that would no longer work."),
    "keep": Flag("Let those later entries stand, as rulings."),
    "rework": Flag("Work a roll's modifiers out again, from the sheets as they have been corrected."),
    "accept": Flag("Record the differences."),
    "at": Flag("As the table saw it after this entry, or at the end of a session: 41, a label, s3.", "ENTRY"),
    "secrets": Flag("Include secret notes."),
    "game": Flag("root, dungeon-world, ryuutama, daggerheart or fantasypunk.", "GAME"),
    "session": Flag("That session.", "N"),
    "who": Flag("Only entries that involve them.", "WHO"),
    "kind": Flag("Only this command or move.", "KIND"),
    "tag": Flag("Only notes with this tag.", "TAG"),
    "text": Flag("Only entries with these words.", "TEXT"),
    "all": Flag("Also what was undone or corrected, and the corrections."),
    "limit": Flag("How many of the latest to show; 0 for all.", "N"),
    "ask": Flag("Walk through it one question at a time."),
    "html": Flag("One self-contained page with the sheets and plots, in place of Markdown."),
    "port": Flag("The port to listen on; 0 for any free one.", "N"),
    "lan": Flag("Open it to the room, behind an unguessable link."),
    "salvage": Flag("Save every entry before the first damaged one into this new file.", "FILE"),
}
EVERYWHERE = ("campaign", "json", "as")
VALUED = frozenset(name for name, flag in FLAGS.items() if flag.value)
_WRITE = ("dry-run", "force", "cascade", "keep")
_READ = ("at", "secrets")


def _write(verb: str, summary: str, example: str) -> tuple[str, Spec]:
    return verb, Spec("Logging play", "writes.write", USAGE[verb], summary, example, _WRITE)


def _take_back(verb: str, usage: str, summary: str, example: str, *flags: str) -> tuple[str, Spec]:
    return verb, Spec("Taking things back", "writes.write", usage, summary, example, (*_WRITE, *flags))


def _read(group: str, module: str, verb: str, usage: str, summary: str, example: str, *flags: str) -> tuple[str, Spec]:
    return verb, Spec(group, f"{module}.{verb}", usage, summary, example, (*flags, *_READ))


def _file(handler: str, usage: str, summary: str, example: str, *flags: str) -> tuple[str, Spec]:
    return example.split()[0], Spec("Around the file", handler, usage, summary, example, flags)


_SHEETS, _HISTORY, _REPORTS = ("Reading", "reads"), ("Finding a mistake", "history"), ("Reports", "reports")

SPECS = dict(
    [
        _file(
            "files.new",
            "NAME --game GAME",
            "Create NAME.tally.",
            "new woodland --game root",
            "game",
            "dry-run",
            "force",
        ),
        _file("table.play", "", "Open the prompt, for a whole evening.", "play"),
        _file("table.serve", "", "Serve a live, read-only table view.", "serve --lan", "port", "lan"),
        _file("scripts.demo", "[GAME]", "Play a bundled example evening.", "demo daggerheart", "game"),
        _file("scripts.run", "FILE", "Run a script, all or nothing.", "run evening.play", "dry-run", "force"),
        _file("files.verify", "", "Check the hash chain and every recorded value.", "verify", "salvage"),
        _file("files.rebuild", "", "Replay the log into fresh caches.", "rebuild"),
        _file("files.backup", "[FILE]", "Make a safe copy.", "backup woodland-copy.tally"),
        _file(
            "files.recover",
            "[BACKUP]",
            "List the backups, or put one in the campaign's place.",
            "recover session-3",
            "dry-run",
        ),
        _file(
            "files.export",
            "FILE",
            "Write the ledger (.jsonl), tables (.db) or rolls and changes (.csv).",
            "export woodland.jsonl",
            *_READ,
            "force",
        ),
        _file(
            "files.import_",
            "FILE",
            "Read a ledger (.jsonl), a party (.csv, .xlsx, .ods) or homebrew (.toml).",
            "import party.csv",
            "dry-run",
            "force",
        ),
        _write(
            "add",
            "Bring a character, faction, item or other thing into play.",
            "add pc Ash charm=1 drives=greed,justice",
        ),
        _write("set", "Set a value outright, or several with PATH KEY=VALUE…", "set ash charm -1"),
        _write("remove", "Take a thing out of play.", "remove ash.sword"),
        _write("start", "Open a session.", "start absent=bo"),
        _write("end", "Close the session, or let a scene's hold and bonuses lapse.", "end"),
        _write("roll", "Roll a move, a stat or dice. With no faces, tally rolls.", "roll ash persuade 4 3 mod=1"),
        _write("use", "Make a move that has no roll.", "use bo help on=ash"),
        _write("pick", "Answer the latest move that asks WHO something.", "pick ash strain"),
        _write("mark", "Raise a track, turn a condition on, or add to a list.", "mark ash injury 2"),
        _write("gain", "Raise a pool, or hold a bonus.", "gain ash forward 1"),
        _write("clear", "Lower a track, as far as zero.", "clear ash exhaustion all"),
        _write("spend", "Take from a pool; refused unless it is covered.", "spend ash hold figure 1"),
        _write("harm", "Deal damage, through armor and thresholds.", "harm ash 2"),
        _write("heal", "Recover from damage.", "heal ash 1"),
        _write("fulfil", "A drive, nature, bond or alignment was met.", "fulfil ash justice"),
        _write("advance", "Take an advance or a level.", "advance ash stat=might"),
        _write("swap", "Make the session-end change of playbook.", "swap ash drop=greed drive=thrills"),
        _write("propose", "Put a proposal to the table.", 'propose ash "Half the chest goes to the mill"'),
        _write("agree", "Agree to the open proposal.", "agree all"),
        _write("decline", "Decline the open proposal.", 'decline bo "A third, and no more"'),
        _write("settle", "Close the open proposal.", "settle"),
        _write(
            "note",
            "Write something down. Tags bring it back at the review.",
            'note "Ash frees the miller" about=ash tag=justice',
        ),
        _take_back("undo", "[COUNT]", "Take back the last entry.", "undo"),
        _take_back("redo", "[COUNT]", "Bring back what undo took.", "redo"),
        _take_back("revert", "ENTRY", "Take an old entry out, and put right all that followed.", "revert 17 --dry-run"),
        _take_back("restore", "ENTRY", "Bring a reverted entry back.", "restore 17"),
        _take_back(
            "amend",
            "ENTRY [FACES] [DETAILS]",
            "Change an old entry: faces, who=, move=, amount= or any detail.",
            "amend 17 who=bo",
            "rework",
        ),
        _take_back("strike", "ENTRY", "Erase an entry's words for good.", "strike 17"),
        (
            "reconcile",
            Spec(
                "Taking things back",
                "history.reconcile",
                USAGE["reconcile"],
                "Compare with the paper sheet.",
                "reconcile ash injury=2 exhaustion=1",
                ("accept", *_WRITE, *_READ),
            ),
        ),
        _read(*_SHEETS, "status", "", "The party, and what is owed.", "status"),
        _read(*_SHEETS, "sheet", "[WHO]", "One sheet, or the whole party's.", "sheet ash"),
        _read(*_SHEETS, "reputation", "", "Characters by factions, and how far the next step is.", "reputation"),
        _read(*_SHEETS, "pools", "", "Every pool.", "pools"),
        _read(
            *_SHEETS, "review", "", "The session-end review, with the evening's evidence.", "review", "session", "ask"
        ),
        _read(*_SHEETS, "get", "PATH", "One bare value.", "get ash.injury"),
        _read(
            *_SHEETS,
            "expect",
            "PATH VALUE",
            "Nothing if the value holds, and otherwise status 1.",
            "expect ash.charm 1",
        ),
        _read(
            *_SHEETS,
            "moves",
            "[NAME]",
            "The game's catalogue, or one item with a line to paste.",
            "moves persuade",
            "game",
        ),
        _read(
            *_HISTORY,
            "log",
            "[WHO]",
            "The latest entries.",
            "log --who ash --kind roll",
            "who",
            "session",
            "kind",
            "tag",
            "text",
            "all",
            "limit",
        ),
        _read(*_HISTORY, "show", "ENTRY", "One entry: its arithmetic, its changes and its history.", "show last"),
        _read(
            *_HISTORY,
            "why",
            "PATH",
            "Each change to a value, or the parts of a worked-out one.",
            "why ash.injury",
            "limit",
        ),
        _read(*_HISTORY, "diff", "A [B]", "What changed between two entries or sessions.", "diff 2 last"),
        _read(
            *_HISTORY,
            "replay",
            "[SESSION]",
            "Step through a session, with the sheets as they stood.",
            "replay s1",
            "session",
        ),
        _read(*_HISTORY, "audit", "", "Likely mistakes, each with the command that would fix it.", "audit", "session"),
        _read(
            *_REPORTS,
            "odds",
            "WHO MOVE [DETAILS]",
            "The exact chance of each outcome, with today's modifiers.",
            "odds ash persuade",
        ),
        _read(
            *_REPORTS,
            "stats",
            "",
            "Rolls against what the dice should give, the spotlight, and fairness.",
            "stats",
            "session",
        ),
        _read(
            *_REPORTS,
            "recap",
            "[SESSION]",
            "Previously…, as Markdown or as a page. Never holds a secret.",
            "recap",
            "session",
            "html",
        ),
        _read(
            *_REPORTS,
            "sql",
            "QUERY",
            "A read-only query over the standing timeline.",
            'sql "select who, avg(total) from rolls group by who"',
        ),
    ]
)
ALIASES = {"fulfill": "fulfil"}
