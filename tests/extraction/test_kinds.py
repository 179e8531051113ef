import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Is Oslo the capital of Norway?",
        "I wish I lived in Oslo.",
        "If it snows, the road closes.",
        "Good morning, everyone!",
        "奥斯陆是挪威的首都吗？",
        "如果下雪，公路就会关闭。",
        "请把文件发给我。",
    ],
)
def test_what_asserts_nothing_gives_no_claim(read, text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("My sister teaches in Oslo.", "personal"),
        ("Priya manages the search team.", "personal"),
        ("The deadline is 4 June.", "personal"),
        ("The user prefers tea.", "personal"),
        ("Project Heron uses Postgres.", "personal"),
        ("Noor Haddad is on sick leave.", "personal"),
        ("我姐姐在奥斯陆教书。", "personal"),
        ("王芳在青禾银行工作。", "personal"),
        ("Oslo is beautiful.", "opinion"),
        ("这家店的面很好吃。", "opinion"),
        ("Lake Baikal is the deepest lake in the world.", "world"),
        ("Ottoline Brask was a Danish weaver.", "world"),
        ("Jupiter is the largest planet in our solar system.", "world"),
        ("Bats are mammals.", "world"),
        ("Brahms was a great admirer of Bach.", "world"),
        ("蝙蝠是哺乳动物。", "world"),
    ],
)
def test_a_claim_knows_its_kind(read, text, kind):
    assert [claim.kind for claim in read(text)] == [kind]


def test_a_personal_claim_mentions_everyone_in_it(read):
    [claim] = read("I met Noor Haddad in Oslo.")
    assert {(each.name, each.type) for each in claim.mentions} == {("Noor Haddad", "person"), ("Oslo", "place")}


@pytest.mark.parametrize(
    ("text", "volatility", "topic"),
    [
        ("Nokia was founded in 1865.", "fixed", "general"),
        ("Oslo has a population of 700,000.", "slow", "general"),
        ("The CEO of Nokia is Justin Hotard.", "fast", "general"),
        ("Nokia's share price is $4.", "live", "finance"),
        ("Insulin is a treatment for diabetes.", "fixed", "medicine"),
        ("奥斯陆的人口是70万。", "slow", "general"),
    ],
)
def test_a_claim_knows_its_field_and_how_fast_it_ages(read, text, volatility, topic):
    [claim] = read(text)
    assert (claim.volatility, claim.topic) == (volatility, topic)
