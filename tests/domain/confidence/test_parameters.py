import pytest

from app.domain.confidence.parameters import Parameters
from app.domain.confidence.reputation import source_of
from app.domain.errors import InvalidInputError
from tests.domain.confidence.samples import said


@pytest.mark.parametrize(
    ("url", "source"),
    [
        ("https://News.BBC.co.uk./a?b=c", "bbc.co.uk"),
        ("https://nasa.gov@evil.example.com:8443/", "example.com"),
        ("https://someone.github.io/notes", "someone.github.io"),
        ("www.daily.example/story", "daily.example"),
        ("http://127.0.0.1:8000/x", "127.0.0.1"),
        ("http://[::1]/x", "::1"),
        ("http://[broken", "http://[broken"),
    ],
)
def test_a_source_is_a_registrable_domain(url, source):
    assert source_of(url) == source


@pytest.mark.parametrize(
    ("site", "weight"),
    [("www.usgs.gov", 0.9), ("gov.example.com", 0.45), ("tieba.baidu.com", 0.2), ("me.blogspot.com", 0.2)],
)
def test_the_longest_listed_name_gives_the_weight(site, weight):
    assert Parameters.shipped().reputation.weight(said(site).judgement.evidence, "general") == weight


def test_an_empty_home_has_the_shipped_parameters(tmp_path):
    assert Parameters.load(tmp_path) == Parameters.shipped()


def test_the_users_files_replace_only_what_they_name(tmp_path):
    (tmp_path / "parameters.json").write_text('{"priors": {"ai": 0.55}}')
    table = '[sources]\n"cnn.com" = 0.1\n[topics.medicine.sources]\n"clinic.example" = 0.8\n'
    (tmp_path / "reputation.toml").write_text(table, encoding="utf-8-sig")
    loaded = Parameters.load(tmp_path)
    assert (loaded.priors["ai"], loaded.priors["user"]) == (0.55, Parameters.shipped().priors["user"])
    assert (loaded.reputation.of_source("cnn.com"), loaded.reputation.of_source("bbc.com")) == (0.1, 0.7)
    assert loaded.reputation.weight(said("clinic.example").judgement.evidence, "medicine") == 0.8
    assert loaded.reputation.weight(said("who.int").judgement.evidence, "medicine") == 0.9


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("parameters.json", "{", "line 1"),
        ("parameters.json", "[]", "valid dictionary"),
        ("parameters.json", '{"dampng": 0.1}', "dampng"),
        ("parameters.json", '{"curves": {"nli": {"supports": [[0, 2], [1, 1]]}}}', "must not fall"),
        ("reputation.toml", '[sources]\n"a.example" = 7', "less than or equal to 1"),
        ("reputation.toml", "[sources]\na.example = 0.5", "needs quotes"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(tmp_path, name, text, problem):
    (tmp_path / name).write_text(text)
    with pytest.raises(InvalidInputError, match=f"{name}.*{problem}"):
        Parameters.load(tmp_path)


def test_a_subjects_own_site_is_official_unless_it_is_listed_or_the_topic_is_closed():
    def weight(site, topic="general"):
        return Parameters.shipped().reputation.weight(said(site, retriever="official").judgement.evidence, topic)

    assert (weight("acme.example"), weight("acme.medium.com"), weight("acme.example", "medicine")) == (0.9, 0.2, 0)
