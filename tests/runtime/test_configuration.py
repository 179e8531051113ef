import pytest

from app.runtime import consent
from app.runtime.configuration import as_environment, load_settings
from app.runtime.errors import StartError


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("port = 70000", "NIGHTPROOF_PORT"),
        ('sweep_cron = "nightly"', "sweep_cron"),
        ('timezone = "Mars/Olympus"', "timezone"),
        ("onlin = true", "`onlin`, which is not a setting"),
        ("privacy_strict = true", 'public_names = "off"'),
        ("online = yes", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, content, named):
    (tmp_path / "nightproof.toml").write_text(content)
    with pytest.raises(StartError, match=named) as caught:
        load_settings(home=tmp_path)
    assert "\n" not in str(caught.value)


def test_a_child_process_reads_the_same_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTPROOF_CHROMA_URL", "http://127.0.0.1:1")
    given = {"api_key": "k e y", "timezone": "Asia/Shanghai", "daily_requests": {"brave": 3}, "chroma_url": None}
    settings = load_settings(home=tmp_path, online=True, **given)
    for name, value in as_environment(settings).items():
        monkeypatch.setenv(name, value)
    assert load_settings().model_dump() == settings.model_dump()


def test_strict_mode_in_the_environment_is_not_silently_dropped(tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTPROOF_PRIVACY_STRICT", "true")
    with pytest.raises(StartError, match='public_names = "off"'):
        load_settings(home=tmp_path)


@pytest.mark.parametrize(("online", "contact"), [(True, "ada@example.org"), (False, None)])
def test_consent_is_asked_once_and_keeps_the_other_settings(tmp_path, online, contact):
    (tmp_path / "nightproof.toml").write_text("[daily_requests]\nbrave = 3\n")
    assert consent.is_undecided(load_settings(home=tmp_path))

    consent.record(load_settings(home=tmp_path), contact, online=online)

    settings = load_settings(home=tmp_path)
    assert not consent.is_undecided(settings)
    assert (settings.online, settings.contact, settings.daily_requests) == (online, contact, {"brave": 3})
