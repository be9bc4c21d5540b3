"""`add pc` with no details walks the choices of a playbook or a class."""

from cli.context import Context
from cli.prompt import questions
from cli.prompt.voices import Voice
from cli.screen import dim
from cli.views import reply
from ledger import TallyError
from ledger.command import Command
from projections.creation import next_choice


def fill_in_character(context: Context, voice: Voice, command: Command) -> None:
    """Adds each answer to the command's details. Nothing is written here, so Ctrl-C leaves no half a character."""
    screen, asked = context.screen, set[str]()
    if len(command.words) == 1:
        command.words += questions.among(voice, screen, "What is their name?", {})
    context.campaign.run(_with(command, {}), dry_run=True)
    screen.line(dim("Answer by number or by name. Enter leaves a question for later, and Ctrl-C adds nobody."))
    while wanted := next_choice(context.campaign.now(), command.details, asked):
        choices = {choice.value: choice.label for choice in wanted.choices}
        answer = ",".join(questions.among(voice, screen, wanted.question, choices, wanted.picks))
        key, _, text = f"{wanted.key}={answer}".removeprefix("=").partition("=")
        try:
            if answer:
                context.campaign.run(_with(command, {key: text}), dry_run=True)
                command.details[key] = text
            asked.add(wanted.key)
        except TallyError as problem:
            reply.error(screen, problem)


def _with(command: Command, more: dict[str, str]) -> Command:
    return Command(command.verb, list(command.words), command.details | more)
