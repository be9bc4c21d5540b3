import re

import pytest

from projections import tables
from tests.ledgers import ROOT
from tests.manual import PAGES, refreshed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_is_what_its_examples_and_the_code_give(page):
    assert page.read_text("utf-8") == refreshed(page), "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_is_listed_and_its_links_lead_somewhere(page):
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_sql_page_has_every_column():
    rows = {
        line.split("`")[1]: line
        for line in (ROOT / "docs" / "sql.md").read_text("utf-8").splitlines()
        if line[:3] == "| `"
    }
    assert {name: " ".join(re.findall(r"`(\w+)`", line)[1:]) for name, line in rows.items()} == tables.COLUMNS


def test_the_homebrew_page_shows_the_example_pack():
    assert (ROOT / "examples" / "homebrew.toml").read_text("utf-8") in (ROOT / "docs" / "homebrew.md").read_text(
        "utf-8"
    )
