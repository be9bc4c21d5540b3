import pytest


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TALLY_DEBUG", "1")
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)
