"""Before an action or reaction roll: who pays for what, and which dice and modifiers it has."""

from collections.abc import Sequence

from ledger.errors import Refused
from ledger.events import Face, Modifier
from ledger.games.daggerheart import conditions, countdowns, death, dice
from ledger.games.daggerheart.belongings import owner_of
from ledger.games.daggerheart.schema import rule_of
from ledger.rules import bonuses
from ledger.rules.move import MoveInPlay
from ledger.rules.rolls import Check


def team_of(move: MoveInPlay) -> tuple[str, ...]:
    """Whoever rolls: the mover, and in a Tag Team the partner too."""
    return (move.who, *move.details.words("partner")) if rule_of(move.rule).kind == "tag-team" else (move.who,)


def roller_of(move: MoveInPlay) -> str:
    """The one whose roll stands."""
    return move.details.word("pick", move.who) if len(team_of(move)) > 1 else move.who


def is_adversary(move: MoveInPlay) -> bool:
    return move.play.kind(move.who) != "pc"


def named(move: MoveInPlay, kind: str) -> list[str]:
    """The things of one kind in `with=`."""
    return [thing for thing in move.details.words("with") if move.play.kind(thing) == kind]


def declare(move: MoveInPlay) -> None:
    """Extras are paid for before the dice fall, so a roll's own Hope can't fund them."""
    if rule_of(move.rule).kind == "tag-team":
        _start_tag_team(move)
    for target in move.targets:
        death.require_targetable(move.play, target)
    _use_experiences(move)
    _take_help(move)
    _check_ticks(move)


def check(move: MoveInPlay) -> Check:
    play, details, roller = move.play, move.details, roller_of(move)
    causes = details.number("adv") - details.number("dis")
    causes += sum(conditions.edge_against(play, target) for target in move.targets)
    edge = (causes > 0) - (causes < 0)
    if is_adversary(move):
        return Check([Face(20)] * (2 if edge else 1), _modifiers(move), dice.D20[edge], _difficulty(move))
    faces = [dice.HOPE, dice.FEAR, *([dice.PARTNER_HOPE, dice.PARTNER_FEAR] if len(team_of(move)) > 1 else [])]
    if edge:
        own = dice.OWN_ADVANTAGE if play.flag("rules.help-stacks") and details.words("help") else dice.ADVANTAGE
        faces.append(own if edge > 0 else dice.DISADVANTAGE)
    faces += [dice.HELP] * len(details.words("help"))
    name = "reaction" if rule_of(move.rule).kind == "reaction" else "action" if roller == move.who else "partner"
    called = details.word("high") if "total" in details else ""
    return Check(faces, _modifiers(move), dice.DUALITY[name, called], _difficulty(move))


def _difficulty(move: MoveInPlay) -> int | None:
    if "vs" in move.details:
        return move.details.number("vs")
    if not (target := move.details.word("on")):
        return None
    return move.play.number(f"{target}.{'evasion' if move.play.kind(target) == 'pc' else 'difficulty'}")


def _modifiers(move: MoveInPlay) -> list[Modifier]:
    play, roller, rule = move.play, roller_of(move), rule_of(move.rule)
    weapons = (play.word(f"{item}.trait") for item in named(move, "item") if owner_of(item) == roller)
    trait = move.details.word("trait") or rule.stat or next(weapons, "")
    modifiers = [Modifier(trait, play.number(f"{roller}.{trait}"))] if trait else []
    for experience in named(move, "experience"):
        if owner_of(experience) == roller or owner_of(experience) not in team_of(move):
            modifiers.append(Modifier(play.name(experience), play.number(f"{experience}.bonus")))
    moves = (rule.id, "reaction" if rule.kind == "reaction" else "action")
    held = (bonus for bonus in bonuses.held(play, roller) if bonus.fits(move.targets, moves))
    return [*modifiers, *(bonus.modifier(roller) for bonus in held)]


def _start_tag_team(move: MoveInPlay) -> None:
    play, team = move.play, team_of(move)
    if len(team) != 2 or team[1] == move.who:
        raise Refused("A Tag Team is two characters.", "Name the other one with partner=WHO.")
    if roller_of(move) not in team or len(move.details.words("pick")) > 1:
        raise Refused("One of the two rolls stands.", f"Say whose: pick={team[0]} or pick={team[1]}")
    death.require_able(play, team[1])
    play.require(
        not play.flag(f"{move.who}.tag-teamed"),
        "once",
        f"{move.name} has already started a Tag Team this session.",
        f"{play.name(team[1])} could start this one.",
    )
    play.put(f"{move.who}.tag-teamed", True)


def _use_experiences(move: MoveInPlay) -> None:
    play, experiences = move.play, named(move, "experience")
    _require_once(move, experiences, "experience-twice", "counts")
    for experience in experiences:
        owner = owner_of(experience)
        reason = f"{play.name(experience)} is {play.name(owner)}'s Experience, not {move.name}'s."
        play.require(owner in team_of(move), "own-experience", reason)
        _charge(move, owner, "use-experience" if play.kind(owner) == "pc" else "adversary-experience")


def _take_help(move: MoveInPlay) -> None:
    play, helpers = move.play, move.details.words("help")
    if not helpers:
        return
    if is_adversary(move):
        raise Refused("Only a player character can be helped.", "For advantage, use adv=1.")
    play.require(rule_of(move.rule).kind != "reaction", "help-reaction", "Nobody can help with a reaction roll.")
    play.require(roller_of(move) not in helpers, "help-self", "Nobody can help their own roll.")
    _require_once(move, helpers, "help-twice", "helps")
    for helper in helpers:
        death.require_able(play, helper)
        _charge(move, helper, "help-ally")


def _check_ticks(move: MoveInPlay) -> None:
    play, ticked = move.play, move.details.words("tick")
    is_project = rule_of(move.rule).kind == "downtime"
    if is_adversary(move) and ticked:
        raise Refused("An adversary's roll ticks no countdown.", f"Tick it by hand: tally clear {ticked[0]} 1")
    for countdown in () if is_project else ticked:
        reason = f"{play.name(countdown)} is long-term, so it ticks on a long rest."
        play.require(countdowns.type_of(play, countdown) != "long-term", "long-term", reason)


def _require_once(move: MoveInPlay, things: Sequence[str], check: str, does: str) -> None:
    for thing in dict.fromkeys(things):
        move.play.require(things.count(thing) == 1, check, f"{move.play.name(thing)} {does} only once on a roll.")


def _charge(move: MoveInPlay, who: str, move_id: str) -> None:
    """The costs of a move that is made through a detail of this one."""
    with move.play.because(move_id):
        move.passed_to(who).apply(move.play.game.move(move_id).costs)
