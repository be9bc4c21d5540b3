"""Bearers, their Burdens, and everyone else who holds dice."""

from functools import partial

from ledger.engine import FlagCell, Sheet
from ledger.engine.declaring import SWITCH, Parts, flag, number, switch, word, words
from ledger.games.fantasypunk.schema import TRAITS, is_chance
from ledger.kit import fixtures
from ledger.model import Scope, Text, Word, listed_as

BACKGROUND = listed_as("background", free=True)


def _remarkable_moves(scope: Scope) -> list[str]:
    return [move.id for move in scope.table.game.moves.values() if (is_chance(move) and move.stat) or move.passive]


class Rules(Sheet, kind="rules"):
    starting_weight = number(**SWITCH)
    gm_dice = switch(True)
    keep_party_dice = switch(False)
    messy_from = number(among=(6, 7), group="Switches", always=True, default=6, lo=6, hi=7)


class Holder(Sheet):
    """Anyone or anything with a pool of dice."""

    dice = number(group="Pool", always=True, pool=True)


class Gm(Holder, kind="gm"):
    pass


class Party(Holder, kind="party"):
    spent = number(group="Pool", pool=True)


class GmCharacter(Sheet, kind="npc"):
    pass


class TaleSession(fixtures.Session):
    pool_size = number(label="Personal Pool size", group="Session", quiet=True)


class StakedProposal(fixtures.Proposal, Holder):
    dice = number(group="Proposal", pool=True, fixed=True)
    staked = words(fixed=True, quiet=True)
    alternatives = words(group="Proposal", fixed=True, quiet=True)
    chosen = word(group="Proposal", fixed=True, quiet=True)


class Burden(Sheet, kind="burden", owners=("pc",), main="weight"):
    weight = number(lo="permanent", label="Weight", group="Burden", always=True)
    permanent = number(group="Burden")
    cracked = flag(group="Burden")

    @property
    def bearer(self) -> "Bearer":
        return Bearer(self.table, self.owner)

    @property
    def title(self) -> str:
        return f"{self.bearer.name}'s {self.name}"

    def __str__(self) -> str:
        return f"{self.name} {self.weight.value}{' (cracked)' if self.cracked else ''}"


@Burden.weight.default
def _starting_weight(burden: Burden) -> int:
    return max(Rules(burden.table).starting_weight.value, burden.permanent.value)


def _trait_dice(trait: str, bearer: "Bearer") -> Parts:
    yield "an ordinary Trait", 1
    if bearer.striving.value == trait:
        yield "striving", 1
    if bearer.struggling.value == trait:
        yield "struggling", -1


class Bearer(Holder, kind="pc"):
    pronouns = word(Text(), group="Bearer")
    background = word(BACKGROUND, group="Bearer")
    unique = word(Text(), label="Unique Trait", group="Bearer")
    moves = words(Word(among=_remarkable_moves), group="Bearer")
    striving = word(Word(*TRAITS))
    struggling = word(Word(*TRAITS))
    kind, brave, curious, cautious, insightful = (
        number(group="Traits", always=True).summing(partial(_trait_dice, trait)) for trait in TRAITS
    )
    dice = number(group="Now", always=True, pool=True)
    forward = flag(group="Now", status=True)
    ongoing = flag(group="Now", status=True)

    @words()
    def burdens(self) -> tuple[str, ...]:
        return tuple(burden.handle for burden in self.load)

    @number(label="Cracks", group="Now", status=True, announce=True).summing
    def cracks(self) -> Parts:
        return [(burden.name, 1) for burden in self.load if burden.cracked]

    state = word(Word("ok", "falling-apart", "released", "retired"), default="ok", group="Now", status=True)
    retiring = flag(group="Now", status=True)
    shortcoming = word(listed_as("shortcoming"), group="Now")

    @flag(since=2)
    def retired(self) -> bool:
        return self.state.value == "retired"

    @property
    def load(self) -> list[Burden]:
        return Burden.owned_by(self)

    @property
    def in_play(self) -> bool:
        return self.state.value != "retired"


@Bearer.retired.on_set
def _retire(bearer: Bearer, retired: FlagCell, value: bool) -> None:
    if value != retired.value:
        bearer.state.put("retired" if value else "ok")


SHEETS = (Bearer, GmCharacter, Burden, Gm, Party, TaleSession, Rules, StakedProposal)
