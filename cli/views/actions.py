"""What someone can do now."""

from cli.screen import Screen, Span, Text, bold, dim
from ledger.values import listed
from projections.inputs import Control
from projections.possibilities import Action, Actions

_MOST_CHOICES = 8


def actions(screen: Screen, found: Actions) -> None:
    groups: dict[str, list[Action]] = {}
    for action in found.actions:
        groups.setdefault("not now" if action.blocked else action.group, []).append(action)
    if not groups:
        screen.line(f"{found.name} has nothing to do just now.")
    # On a screen it is the end that stays in view.
    for group in sorted(groups, key=lambda group: (group == "not now") != screen.is_terminal):
        screen.line(bold(group))
        for action in groups[group]:
            screen.line(*_line(screen, action), indent=2, hang=4)


def _line(screen: Screen, action: Action) -> list[Text]:
    if action.blocked:
        return [f"{action.title}: ", dim(action.blocked)]
    required = [each for each in action.inputs if each.required]
    keyed = [f"{each.key}={each.choices[0].value if len(each.choices) == 1 else each.key.upper()}" for each in required]
    choices = "; ".join(_choices(each) for each in required if len(each.choices) > 1)
    return [screen.command(" ".join([action.line, *keyed])), Span(f"  {choices}" if choices else "", "dim")]


def _choices(wanted: Control) -> str:
    values = [choice.value for choice in wanted.choices]
    if len(values) > _MOST_CHOICES:
        values = [*values[: _MOST_CHOICES - 1], f"{len(values) - _MOST_CHOICES + 1} more"]
    return f"{wanted.key.upper()}: {listed(values, 'or')}"
