import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from app.inference.downloads import cache_folder


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A home folder of its own, so that no real assistant's settings are read or changed. The downloads stay."""
    monkeypatch.setenv("NIGHTPROOF_CACHE", str(cache_folder()))
    monkeypatch.setenv("HF_HUB_CACHE", str(HF_HUB_CACHE))
    home = tmp_path / "Zoë's 100% $home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name, folder in {
        "CLAUDE_CONFIG_DIR": ".claude",
        "CODEX_HOME": ".codex",
        "XDG_CONFIG_HOME": ".config",
        "XDG_DATA_HOME": ".local/share",
        "APPDATA": "AppData",
    }.items():
        monkeypatch.setenv(name, str(home / folder))
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    return home


@pytest.fixture
def home(user, command, monkeypatch):
    """The data folder."""
    monkeypatch.setenv("NIGHTPROOF_HOME", str(user / "data"))
    return user / "data"


@pytest.fixture
def project(user, monkeypatch):
    (user / "shop" / ".git").mkdir(parents=True)
    monkeypatch.chdir(user / "shop")
    return user / "shop"
