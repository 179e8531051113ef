import pytest

from app.extraction.language import is_read


@pytest.mark.parametrize(
    "sentence",
    [
        "It has 25,000 inhabitants.",
        "Died: 1827",
        "Thanks, gonna go, sorry.",
        "Gabriel García Márquez, Cien años de soledad, came out in 1967.",
        'Its motto is "liberté, égalité, fraternité pour tous les citoyens".',
        "Moscow (Москва, столица России) lies on the Moskva.",
        "See https://example.org/die/hauptstadt/von/australien for more",
        "哥白尼生于1483年。",
        "宮崎駿的《となりのトトロ》於1988年上映。",
        "我们用 pytest 和 ruff 做检查。",
        "40,000 €",
        "",
    ],
)
def test_english_and_chinese_are_read_whatever_they_name_or_quote(sentence):
    assert is_read(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Apple wurde 1985 gegründet.",
        "Die Hauptstadt von Australien ist Sydney.",
        "Mozart est né à Vienne en 1756.",
        "La capital de Australia es Sídney.",
        "Kopernik urodził się w 1483 roku.",
        "Москва — столица России.",
        "東京は日本の首都です。",
        "서울은 한국의 수도이다.",
    ],
)
def test_other_languages_are_not(sentence):
    assert not is_read(sentence)
