"""Everything that programs and old campaigns rely on, as a list of facts. Running this adds new ones to the pins."""

import inspect
import json
from functools import cache

import msgspec.inspect as types

import ledger
import projections
from cli.main import main
from cli.running import describe
from cli.script import Ran, run_script
from cli.verbs import ALIASES, EVERYWHERE, VERBS
from ledger import exchange, seats, speech
from ledger.engine.bonuses import Bonus
from ledger.engine.debts import StoredDebt
from ledger.entries import Entry
from ledger.games import GAMES, load_game
from projections import tables
from tests.ledgers import ROOT

PINS = ROOT / "tests" / "fixtures" / "interface.json"
_PRINTED = "reply actions status sheet reputation pools review moves log show why diff "
_PRINTED += "replay audit reconcile odds stats recap prep sql"
_METHODS = {
    ledger.Campaign: "create open in_memory close run submit enter batch now at rebuild",
    ledger.Moment: "at",
    seats.Seat: "enter",
    speech.Listener: "__init__ hear",
}


def _returned(name):
    return inspect.signature(getattr(projections, name)).return_annotation


DOCUMENTS = {
    "Any write, and importing a roster or homebrew": "`Reply`. A roster with nobody new gives `hints`, and no `entry`",
    **{f"`{name}`": f"`{_returned(name).__name__}`" for name in _PRINTED.split()[1:]},
    "`recap --all`": "`Chronicle`",
    "`list`": "`Listing`",
    "`sheet` with no name": "A list of `Sheet`",
    "`get`, `expect`": "`value`; `holds`",
    "`run`, `demo`": "`Ran`",
    "`verify`": "`Verified`; with `--salvage`, `entries` and `file`",
    "`new`": "`entry`, `file`, `game`, `dry_run`",
    "`rebuild`, `backup`, `export`": "`entries`; `file`; `file` and `secrets`",
    "`recover`": "`Backups`; with a name, `Recovered`",
    "`import` of a `.jsonl`": "`file`, `entries`, `dry_run`",
    "`serve`": "`url` and `urls`, once it is listening. With `--seats`, `gm` and `seats` too",
    "`play`": "One document a line, for each command",
}


@cache
def structs(roots=None):
    """Each struct that can be printed: its first words, and its fields' types."""
    found = {}

    def name_of(kind):
        match kind:
            case types.StructType():
                if (name := kind.cls.__name__) not in found:
                    found[name] = (" ".join((kind.cls.__doc__ or "").split()), fields := {})
                    fields.update((field.encode_name, name_of(field.type)) for field in kind.fields)
                    if kind.tag:
                        fields["event"] = f'"{kind.tag}"'
                return name
            case types.ListType() | types.VarTupleType():
                return f"[{name_of(kind.item_type)}]"
            case types.TupleType():
                return f"[{', '.join(map(name_of, kind.item_types))}]"
            case types.DictType():
                return f"{{key: {name_of(kind.value_type)}}}"
            case types.UnionType():
                names = sorted(map(name_of, kind.types))
                return "value" if "bool" in names else " or ".join(names)
        return type(kind).__name__.removesuffix("Type").lower().replace("none", "null")

    for root in roots or (
        *map(_returned, _PRINTED.split()),
        _returned("chronicle"),
        _returned("in_play"),
        Ran,
        exchange.Verified,
        exchange.Backups,
        exchange.Recovered,
    ):
        name_of(types.type_info(root))
    return found


def _signature(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {position}"
        yield f"python {name} takes {parameter.name} {place}" + " optionally" * (
            parameter.default is not parameter.empty
        )
    yield f"python {name}"


def facts():
    for verb in VERBS:
        yield from (f"command {verb} --{flag}" for flag in (*describe(verb).flags, *EVERYWHERE))
    yield from (f"command {alias}" for alias in ALIASES)
    for module in (ledger, exchange, seats, projections):
        for name in module.__all__:
            member = getattr(module, name)
            yield from (
                [f"python {module.__name__}.{name}"]
                if inspect.isclass(member)
                else _signature(f"{module.__name__}.{name}", member)
            )
    for owner, names in _METHODS.items():
        yield from (
            fact for name in names.split() for fact in _signature(f"{owner.__name__}.{name}", getattr(owner, name))
        )
    yield from (*_signature("run_script", run_script), *_signature("main", main))
    for place, roots in (("json", None), ("stored", (Entry,))):
        yield from (
            f"{place} {name}.{field}: {kind}"
            for name, (_, fields) in structs(roots).items()
            for field, kind in fields.items()
        )
    yield from (
        f"stored {pinned_as}[{index}] {name}"
        for pinned_as, kind in (("Ask", StoredDebt), ("Bonus", Bonus))
        for index, name in enumerate(kind.__struct_fields__)
    )
    yield from (f"sql {table}.{column}" for table, columns in tables.COLUMNS.items() for column in columns.split())
    for game in map(load_game, GAMES):
        names = {
            **game.catalogue,
            **{f"{kind.name} path": kind.fields for kind in game.kinds.values()},
            **{f"add {kind.name} detail": kind.details for kind in game.kinds.values()},
            **{f"{verb} detail": shapes for verb, shapes in game.verb_details.items()},
            **{
                f"homebrew {section} field": schema.__struct_encode_fields__
                for section, schema in game.sections.items()
            },
            "move detail": game.move_details,
            "shorthand": game.shorthands,
            "step": game.steps,
            "effect": game.effects,
            "reading": [reading.name for reading in game.readings],
        }
        yield from (f"{game.id} {what} {name}" for what, some in names.items() for name in some)


def pinned():
    return {f"{group} {fact}" for group, some in json.loads(PINS.read_text("utf-8")).items() for fact in some}


if __name__ == "__main__":
    groups = {}
    for fact in sorted({*facts(), *(pinned() if PINS.exists() else ())}):
        groups.setdefault(fact.partition(" ")[0], []).append(fact.partition(" ")[2])
    PINS.write_text(json.dumps(groups, indent=0) + "\n")
