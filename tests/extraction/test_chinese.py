import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("挪威的首都是奥斯陆。", ("挪威", "首都", "奥斯陆")),
        ("奧斯陸是挪威的首都。", ("挪威", "首都", "奧斯陸")),
        ("愛德華·葛利格生於1843年。", ("愛德華·葛利格", "生于", "1843年")),
        ("莫扎特是在萨尔茨堡出生的。", ("莫扎特", "出生于", "萨尔茨堡")),
        ("1865年，诺基亚公司成立。", ("诺基亚公司", "成立于", "1865年")),
        ("自由女神像建成于1886年。", ("自由女神像", "建成于", "1886年")),
        ("小说《2001：太空漫游》是1968年出版的。", ("2001：太空漫游", "出版于", "1968年")),
        ("《千与千寻》由宫崎骏执导。", ("千与千寻", "由执导", "宫崎骏")),
        ("尼羅河的長度約為6650公里。", ("尼羅河", "长度", "6650公里")),
        ("卑尔根有居民约290000人。", ("卑尔根", "居民", "290000")),
        ("大约有290000人居住在卑尔根。", ("卑尔根", "人口", "290000")),
        ("拉萨高出海平面3650米。", ("拉萨", "高出海平面", "3650米")),
        ("挪威定都奥斯陆。", ("挪威", "定都", "奥斯陆")),
        ("王芳34岁。", ("王芳", "岁", "34岁")),
    ],
)
def test_a_simple_sentence_keeps_its_characters_and_gives_its_triple(read, text, expected):
    [claim] = read(text)
    assert (claim.text, claim.language) == (text, "zh")
    assert (claim.subject, claim.predicate, claim.object.text) == expected
    assert text[slice(*claim.object_span)] == claim.object.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("莫扎特生于1756年，卒于1791年。", ["莫扎特生于1756年。", "莫扎特卒于1791年。"]),
        (
            "微軟由比爾·蓋茨於1975年創立，總部位於雷德蒙德。",
            ["微軟由比爾·蓋茨創立。", "微軟在1975年創立。", "微軟的總部位於雷德蒙德。"],
        ),
        ("老舍是作家。他出生于北京。", ["老舍是作家。", "老舍出生于北京。"]),
        ("因为地处高原，拉萨的空气稀薄。", ["因为地处高原，拉萨的空气稀薄。"]),
        ("据我所知，莫扎特死于维也纳。", ["莫扎特死于维也纳。"]),
        ("我去年搬到厦门了。", ["用户2025年搬到厦门了。"]),
    ],
)
def test_each_claim_stands_alone(read, text, expected):
    assert [claim.text for claim in read(text)] == expected


def test_a_world_fact_is_taken_out_of_reported_speech(read):
    claims = read("我同事告诉我，珠穆朗玛峰高8848米。")
    assert [claim.text for claim in claims if claim.kind == "world"] == ["珠穆朗玛峰高8848米。"]


def test_a_name_is_not_a_negation(read):
    assert [claim.negated for claim in read("不丹的首都是廷布。不丹的首都不是帕罗。")] == [False, True]


def test_what_has_ended_is_marked(read):
    [claim] = read("我不再住在厦门了。")
    assert (claim.subject, claim.predicate, claim.object.text, claim.ended) == ("user", "住在", "厦门", True)


def test_a_phrase_that_describes_the_subject_is_no_clause(read):
    text = "位于挪威西部的卑尔根，属于韦斯特兰郡。"
    assert [claim.text for claim in read(text)] == [text]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("昨天搬到厦门了，房子很小。", ("user", "搬到", "厦门", False)),
        ("海鸥项目的负责人由王芳换成李强了。", ("海鸥项目", "负责人", "李强", False)),
        ("王芳会说挪威语。", ("王芳", "说", "挪威语", False)),
    ],
)
def test_a_personal_claim_can_be_compared_with_another(read, text, expected):
    [claim] = read(text)
    assert (claim.kind, claim.subject, claim.predicate, claim.object.text, claim.negated) == ("personal", *expected)
