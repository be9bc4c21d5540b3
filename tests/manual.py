"""Runs the examples in the manual and writes its generated pages. `make docs` saves the result."""

import re
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

from cli.running import describe
from cli.verbs import EVERYWHERE, GROUPS, VERBS, WRITE_FLAGS, WRITES
from tests import interface
from tests.ledgers import ROOT, tally

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def refreshed(page):
    """The page as it should be, after running its blocks in the present folder.

    `file=NAME` saves a block. A `console` block's output is rewritten, and left out if it is `quiet`.
    `python` blocks are run, and a page's other `play` blocks are run as one script.
    """
    text, script = {"commands.md": commands, "json.md": json_page}.get(page.name, lambda: page.read_text("utf-8"))(), []

    def run(block):
        language, options, body = block.groups()
        if name := options.partition("file=")[2]:
            Path(name).write_text(body, "utf-8")
        elif language == "play":
            script.append(body)
        elif language == "python":
            exec(body, {"__name__": "example"})
        elif language == "console":
            body = "".join(_transcript(line, "quiet" in options) for line in body.splitlines() if line.startswith("$ "))
        return f"```{language}{options}\n{body}```"

    text = _BLOCK.sub(run, text)
    if script:
        Path("page.play").write_text("".join(script), "utf-8")
        status, _, err = tally("run page.play")
        assert status == 0, err
    return text


def _transcript(line, quiet):
    status, out, err = tally(line.removeprefix("$ tally "))
    assert status == 0 or (status == 1 and not quiet), err
    # A recap says when it was played, and a page must come out the same on any day.
    return line + "\n" + ("" if quiet else re.sub(r" · \d{4}-\d\d-\d\d · ", " · 2026-05-01 · ", out + err))


def commands():
    """A flag that several commands share is explained once."""
    about = {verb: describe(verb) for verb in VERBS}
    uses = Counter(pair for each in about.values() for pair in each.flags.items())
    shared = {name: flag for (name, flag), count in uses.items() if count > 2} | EVERYWHERE
    parts = [
        "# Commands\n\nGenerated from `--help`. [Language](language.md) explains names, paths, details and dice.\n",
        "## Shared flags\n\nEvery command takes the last three. Every command that writes takes "
        + ", ".join(f"`--{name}`" for name in WRITE_FLAGS)
        + ", and `label=WORD` names its entry.\n\n| Flag | Meaning |\n|---|---|",
        *(_row(_flag(name, flag), flag.help) for name, flag in shared.items()),
    ]
    for group, verbs in GROUPS.items():
        parts.append(f"\n## {group}\n\n| Command | Does | Example |\n|---|---|---|")
        for verb, each in ((verb, about[verb]) for verb in verbs):
            own = [f"{_flag(name, flag)}: {flag.help}" for name, flag in each.flags.items() if shared.get(name) != flag]
            usual = [f"`--{name}`" for name, flag in each.flags.items() if shared.get(name) == flag]
            also = [f"Takes {', '.join(usual)}."] if usual and verb not in WRITES else []
            command = f"`{f'{verb} {each.usage}'.strip()}`"
            example = "" if each.example == verb else f"`{each.example}`"
            parts.append(_row(command, "<br>".join((" ".join((each.summary, *also)), *own)), example))
    return "\n".join(parts) + "\n"


def _flag(name, flag):
    return f"`{f'--{name} {flag.value}'.strip()}`"


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", r"\|").replace("*", r"\*") for cell in cells) + " |"


def json_page():
    rows = "".join(f"| {name} | {document} |\n" for name, document in interface.DOCUMENTS.items())
    shapes = ""
    for name, (about, fields) in interface.structs().items():
        shapes += f"| `{name}` | {', '.join(f'`{field}`: {kind}' for field, kind in fields.items())} | {about} |\n"
    return f"""# JSON output

`--json` prints one document, in ASCII. Later versions may add fields, and never remove or change one. This page is
generated from the types. A *value* is a number, a boolean, a string, a list of strings or null. `Rolled`, `Face` and
`Modifier` are as [stored](format.md), so a field that has its default is left out; `physical` defaults to true.

An error goes to standard error as `error`, `hints` and `status`. A conflict adds `conflicts`, each with `entry`,
`command`, `reason` and `keepable`, and damage adds `entry`.

| Command | Document |
|---|---|
{rows}
| Type | Fields | Notes |
|---|---|---|
{shapes}"""


if __name__ == "__main__":
    for each in PAGES:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            each.write_text(refreshed(each), "utf-8", newline="\n")
