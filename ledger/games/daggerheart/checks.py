"""Before an action or reaction roll: who pays for what, and which dice and modifiers it has."""

from ledger.engine import Check, MoveInPlay
from ledger.entries import Intent
from ledger.errors import Refused
from ledger.events import Modifier
from ledger.forms import Form, Hint, Input
from ledger.games.daggerheart import arms, belongings, conditions, countdowns, death, dice, helping, moves
from ledger.games.daggerheart.arms import roller_of, team_of
from ledger.games.daggerheart.schema import rule_of
from ledger.games.daggerheart.sheets import Adversary, Combatant, Experience, Hero, HouseRules
from ledger.model import Table


def is_adversary(move: MoveInPlay) -> bool:
    return not Hero(move.play, move.who).exists


def gather_dice(move: MoveInPlay) -> Check:
    """Extras are paid for before the dice fall, so a roll's own Hope can't fund them."""
    play, details, kind = move.play, move.details, rule_of(move.rule).kind
    if kind == "tag-team":
        _start_tag_team(move)
    for target in move.targets:
        death.require_targetable(Hero(play, target))
    if ability := belongings.named_in(move):
        belongings.pay_for(ability, [member.path for member in team_of(move)])
    _use_experiences(move)
    help_dice = helping.take_help(move)
    _check_ticks(move)
    causes = details.number("adv") - details.number("dis")
    causes += conditions.edge_against([Combatant(play, target) for target in move.targets])
    edge = max(-1, min(1, causes))
    if is_adversary(move):
        return _d20_check(move, edge)
    faces = [dice.HOPE, dice.FEAR, *([dice.PARTNER_HOPE, dice.PARTNER_FEAR] if kind == "tag-team" else [])]
    name = "reaction" if kind == "reaction" else "action" if roller_of(move).path == move.who else "partner"
    if size := details.word("hope-die"):
        place = 2 if name == "partner" else 0
        faces[place] = dice.resized(faces[place], size)
    if edge:
        own = dice.OWN_ADVANTAGE if HouseRules(play).help_stacks and help_dice else dice.ADVANTAGE
        faces.append(own if edge > 0 else dice.DISADVANTAGE)
    called = details.word("high") if "total" in details else ""
    return Check([*faces, *help_dice], _modifiers(move), dice.DUALITY[name, called], _difficulty(move))


def _d20_check(move: MoveInPlay, edge: int) -> Check:
    foe, faces, bonus, critical = Adversary(move.play, move.who), [dice.TWENTY] * (2 if edge else 1), 0, 0
    move.refuse_stray("hope-die", f"{foe.name} rolls a d20, and no Hope die.")
    if rule_of(move.rule).attack:
        attack, critical = dice.parsed(foe.attack.value or "0"), foe.critical.value
        faces, bonus = [*faces, *attack.dice(dice.ATTACK)], attack.flat
    own = [Modifier("attack", bonus)] if bonus else []
    return Check(faces, [*own, *_modifiers(move)], dice.d20(edge, critical or dice.NATURAL), _difficulty(move))


def printed_difficulty(move: MoveInPlay) -> int | None:
    """One that stands for every target's own."""
    if "vs" in move.details:
        return move.details.number("vs")
    return ability.vs.value if (ability := belongings.named_in(move)) and ability.vs else None


def difficulty_of(table: Table, target: str) -> int:
    hero = Hero(table, target)
    return hero.evasion.value if hero.exists else Adversary(table, target).difficulty.value


def _difficulty(move: MoveInPlay) -> int | None:
    """Of several targets, the easiest: one hit makes the roll a success."""
    if (printed := printed_difficulty(move)) is not None:
        return printed
    return min((difficulty_of(move.play, target) for target in move.targets), default=None)


def _modifiers(move: MoveInPlay) -> list[Modifier]:
    """In a Tag Team, all of them are those of the one whose roll stands."""
    play, roller, brought = move.play, roller_of(move), move.details.words("with")
    modifiers = arms.modifiers(move)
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
    moves.require_once(experiences, "experience-twice", "counts")
    for experience in experiences:
        owner = Hero(move.play, experience.owner)
        reason = f"{experience.name} is {owner.name}'s Experience, not {move.name}'s."
        move.play.require(owner in team_of(move), "own-experience", reason)
        moves.charge(move, owner, "use-experience" if owner.exists else "adversary-experience")


def _check_ticks(move: MoveInPlay) -> None:
    for countdown in countdowns.named_in(move):
        if is_adversary(move):
            by_hand = Form(Intent("clear", (countdown.path,), amount=1))
            raise Refused("An adversary's roll ticks no countdown.", Hint("Tick it by hand", by_hand))
        reason = f"{countdown.name} is long-term, so it ticks on a long rest."
        move.play.require(countdown.pace != "long-term" or rule_of(move.rule).kind == "downtime", "long-term", reason)
