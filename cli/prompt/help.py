"""Help at the prompt, in the words of the game in play."""

from cli.context import Context
from cli.dispatch import stays_in_the_shell
from cli.running import describe
from cli.screen import Span, bold, dim
from cli.verbs import VERBS, verb_named
from ledger.command import Command
from ledger.speech import a_character, example_of, other_dice_examples, spoken_examples

_IN_EVERY_GAME = (
    ("n {pc} freed the miller", "a note; add a #tag, or #secret to hide it"),
    ("{pc}", "their sheet"),
    ("actions {pc}", "what they can do now"),
    ("actually 5 3", "correct the last entry"),
    ("u  r  s  l", "undo, redo, status, log"),
    ("end", "the review, then close; end now skips it"),
    ("help COMMAND", "how to type it exactly; Tab completes"),
    ("quit", "or Ctrl-D; every entry is already saved"),
)


def welcome(context: Context) -> None:
    """With the next step, until play is under way."""
    moment, screen = context.campaign.now(), context.screen
    screen.line(bold(moment.title), f" · {moment.game_name}. ", dim("Type help for examples, and quit to leave."))
    if not moment.table.things("pc"):
        screen.line("Add each character with ", screen.command("add pc NAME"), ", then ", screen.command("start"), ".")
    elif not moment.session:
        first = [line for line, _ in spoken_examples(moment)[:1]]
        screen.line("Type ", screen.command("start"), ", then say what happens", *(f": {line}" for line in first))


def show_help(context: Context, word: str) -> None:
    moment, screen = context.campaign.now(), context.screen
    if word:
        spec = describe(verb := verb_named(word))
        screen.line(bold(f"{verb} {spec.usage}"), dim("".join(f" --{flag}" for flag in spec.flags)))
        screen.line(spec.summary, indent=2)
        screen.line(screen.command(example_of(moment, verb) or spec.example), indent=2)
        for line in other_dice_examples(moment) if verb == "roll" else ():
            screen.line(Span(line, "cyan"), indent=2)
        return
    pc = a_character(moment)
    lines = [*spoken_examples(moment), *((line.format(pc=pc), text) for line, text in _IN_EVERY_GAME)]
    screen.table([[Span(line, "cyan"), text] for line, text in lines], 2)
    screen.flow(dim("Commands"), [[verb] for verb in VERBS if not stays_in_the_shell(Command(verb))], 10, 2, gap=1)
