import json

import pytest
from platformdirs import user_data_path

from app.settings import Settings
from nightproof_client.discovery import DEFAULT_PORT, default_home, discover


@pytest.fixture
def home(tmp_path):
    (tmp_path / "service.json").write_text(json.dumps({"url": "http://127.0.0.1:9000", "key": "local"}))
    return tmp_path


def test_the_client_looks_where_the_service_lives(monkeypatch, tmp_path):
    assert default_home() == user_data_path("nightproof")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert default_home() == user_data_path("nightproof")
    assert Settings.model_fields["port"].default == DEFAULT_PORT


def test_arguments_outrank_variables_which_outrank_the_data_folder(home, monkeypatch):
    assert discover(home=home) == ("http://127.0.0.1:9000", "local")
    monkeypatch.setenv("NIGHTPROOF_URL", "http://127.0.0.1:9001/")
    monkeypatch.setenv("NIGHTPROOF_API_KEY", "set")
    assert discover(home=home) == ("http://127.0.0.1:9001", "set")
    assert discover("http://127.0.0.1:9002", "given", home) == ("http://127.0.0.1:9002", "given")


def test_the_local_key_is_not_offered_to_another_machine(home):
    assert discover("https://memory.example.org", home=home).key is None


def test_a_damaged_service_file_falls_back_to_the_usual_address(home):
    (home / "service.json").write_text("[1")
    assert discover(home=home) == (f"http://127.0.0.1:{DEFAULT_PORT}", None)
