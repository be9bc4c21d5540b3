"""Before an action or reaction roll: who pays for what, and which dice and modifiers it has."""

from collections.abc import Sequence

from ledger.engine import Check, MoveInPlay, Sheet
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Form, Hint, Input
from ledger.games.daggerheart import conditions, countdowns, death, dice
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import Adversary, Armament, Combatant, Experience, Hero, HouseRules


def team_of(move: MoveInPlay) -> list[Hero]:
    """Whoever rolls: the mover, and in a Tag Team the partner too."""
    partners = move.details.words("partner") if rule_of(move.rule).kind == "tag-team" else ()
    return [Hero(move.play, who) for who in (move.who, *partners)]


def roller_of(move: MoveInPlay) -> Hero:
    """The one whose roll stands."""
    return Hero(move.play, move.details.word("pick", move.who) if len(team_of(move)) > 1 else move.who)


def is_adversary(move: MoveInPlay) -> bool:
    return not Hero(move.play, move.who).exists


def gather_dice(move: MoveInPlay) -> Check:
    """Extras are paid for before the dice fall, so a roll's own Hope can't fund them."""
    play, details, kind = move.play, move.details, rule_of(move.rule).kind
    if kind == "tag-team":
        _start_tag_team(move)
    for target in move.targets:
        death.require_targetable(Hero(play, target))
    _use_experiences(move)
    _take_help(move)
    _check_ticks(move)
    causes = details.number("adv") - details.number("dis")
    causes += sum(conditions.edge_against(Combatant(play, target)) for target in move.targets)
    edge = max(-1, min(1, causes))
    if is_adversary(move):
        return Check([dice.TWENTY] * (2 if edge else 1), _modifiers(move), dice.D20[edge], _difficulty(move))
    faces = [dice.HOPE, dice.FEAR, *([dice.PARTNER_HOPE, dice.PARTNER_FEAR] if kind == "tag-team" else [])]
    if edge:
        own = dice.OWN_ADVANTAGE if HouseRules(play).help_stacks and details.words("help") else dice.ADVANTAGE
        faces.append(own if edge > 0 else dice.DISADVANTAGE)
    faces += [dice.HELP for _ in details.words("help")]
    name = "reaction" if kind == "reaction" else "action" if roller_of(move).path == move.who else "partner"
    called = details.word("high") if "total" in details else ""
    return Check(faces, _modifiers(move), dice.DUALITY[name, called], _difficulty(move))


def _difficulty(move: MoveInPlay) -> int | None:
    if "vs" in move.details:
        return move.details.number("vs")
    if not (target := move.details.word("on")):
        return None
    hero = Hero(move.play, target)
    return hero.evasion.value if hero.exists else Adversary(move.play, target).difficulty.value


def _modifiers(move: MoveInPlay) -> list[Modifier]:
    """In a Tag Team, all of them are those of the one whose roll stands."""
    play, roller, brought = move.play, roller_of(move), move.details.words("with")
    weapons = (weapon.trait.value for weapon in Armament.among(play, brought) if weapon.owner == roller.path)
    trait = move.details.word("trait") or move.stat or next(weapons, "")
    modifiers = [Modifier(trait, roller.number_named(trait).value)] if trait else []
    passed_over = [member.path for member in team_of(move) if member != roller]
    for experience in Experience.among(play, brought):
        if experience.owner not in passed_over:
            modifiers.append(Modifier(experience.name, experience.bonus.value))
    theirs = move.passed_to(roller.path, move.details)
    modifiers += theirs.modifiers()
    move.reminders += theirs.reminders
    return modifiers


def _start_tag_team(move: MoveInPlay) -> None:
    team = team_of(move)
    if len(team) != 2 or team[0] == team[1]:
        others = Input("partner", [pc for pc in move.play.present() if pc != move.who])
        raise Refused("A Tag Team is two characters.", "Name the other one with partner=WHO.", wants=[others])
    starter, partner = team
    if roller_of(move) not in team or len(move.details.words("pick")) > 1:
        raise Refused("One of the two rolls stands.", f"Say whose: pick={starter.path} or pick={partner.path}")
    death.require_able(partner)
    reason = f"{starter.name} has already started a Tag Team this session."
    move.play.require(not starter.tag_teamed, "once", reason, f"{partner.name} could start this one.")
    starter.tag_teamed.put(True)


def _use_experiences(move: MoveInPlay) -> None:
    experiences = Experience.among(move.play, move.details.words("with"))
    _require_once(experiences, "experience-twice", "counts")
    for experience in experiences:
        owner = Hero(move.play, experience.owner)
        reason = f"{experience.name} is {owner.name}'s Experience, not {move.name}'s."
        move.play.require(owner in team_of(move), "own-experience", reason)
        _charge(move, owner, "use-experience" if owner.exists else "adversary-experience")


def _take_help(move: MoveInPlay) -> None:
    play, helpers = move.play, [Hero(move.play, who) for who in move.details.words("help")]
    if not helpers:
        return
    if is_adversary(move):
        raise Refused("Only a player character can be helped.", "For advantage, use adv=1.")
    play.require(rule_of(move.rule).kind != "reaction", "help-reaction", "Nobody can help with a reaction roll.")
    play.require(roller_of(move) not in helpers, "help-self", "Nobody can help their own roll.")
    _require_once(helpers, "help-twice", "helps")
    for helper in helpers:
        death.require_able(helper)
        _charge(move, helper, "help-ally")


def _check_ticks(move: MoveInPlay) -> None:
    for countdown in countdowns.named_in(move):
        if is_adversary(move):
            by_hand = Form(Intent("clear", (countdown.path,), amount=1))
            raise Refused("An adversary's roll ticks no countdown.", Hint("Tick it by hand", by_hand))
        reason = f"{countdown.name} is long-term, so it ticks on a long rest."
        move.play.require(countdown.pace != "long-term" or rule_of(move.rule).kind == "downtime", "long-term", reason)


def _require_once(things: Sequence[Sheet], check: str, does: str) -> None:
    for thing in dict.fromkeys(things):
        thing.play.require(things.count(thing) == 1, check, f"{thing.name} {does} only once on a roll.")


def _charge(move: MoveInPlay, payer: Sheet, move_id: str) -> None:
    """The costs of a move that is made through a detail of this one."""
    with move.play.because(move_id):
        move.passed_to(payer.path).apply(move.game.move(move_id).costs)
