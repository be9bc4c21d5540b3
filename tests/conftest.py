import pytest


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "settings"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TALLY_DEBUG", "1")
    monkeypatch.delenv("TALLY_CAMPAIGN", raising=False)
