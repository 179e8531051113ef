"""A small invented world, as Wikidata's JSON entity documents."""

from itertools import count

WD = "http://www.wikidata.org/entity/"
_numbers = count()


def snak(value):
    if value is None:
        return {"snaktype": "somevalue"}
    if isinstance(value, str):
        is_url = value.startswith("https:")
        value = {"type": "string", "value": value} if is_url else {"type": "wikibase-entityid", "value": {"id": value}}
        return {"snaktype": "value", "datatype": "url" if is_url else "wikibase-item", "datavalue": value}
    return {"snaktype": "value", "datavalue": value}


def time(year, month=0, day=0, precision=None, julian=False):
    fields = {
        "time": f"{year:+05}-{month:02}-{day:02}T00:00:00Z",
        "precision": precision or (11 if day else 10 if month else 9),
        "calendarmodel": WD + ("Q1985786" if julian else "Q1985727"),
    }
    return {"type": "time", "value": fields}


def amount(number, unit=None):
    return {"type": "quantity", "value": {"amount": f"{number:+}", "unit": WD + unit if unit else "1"}}


def said(value, rank="normal", source=None, **qualifiers):
    return {
        "id": f"Q0${next(_numbers)}",
        "rank": rank,
        "mainsnak": snak(value),
        "qualifiers": {id_: [snak(each)] for id_, each in qualifiers.items()},
        "references": [{"snaks": {source: [snak("Q328")]}}] if source else [],
    }


def item(id_, labels, about=None, links=1, aliases=(), **claims):
    labels = {"en": labels} if isinstance(labels, str) else labels
    listed = {key: values if isinstance(values, list) else [values] for key, values in claims.items()}
    return {
        "type": "item",
        "id": id_,
        "labels": {tag: {"value": text} for tag, text in labels.items()},
        "aliases": {"en": [{"value": text} for text in aliases]},
        "descriptions": {"en": {"value": about}} if about else [],
        "sitelinks": {f"wiki{number}": {} for number in range(links)},
        "claims": {
            key: [each if "mainsnak" in each else said(each) for each in values] for key, values in listed.items()
        },
    }


def property_(id_, datatype, label, *aliases):
    return item(id_, label, aliases=aliases) | {"type": "property", "datatype": datatype}


HUMAN, TOWN, STATE, PROVINCE, FILM, REGION = "Q5", "Q3957", "Q3624078", "Q34876", "Q11424", "Q82794"
ENTITIES = [
    property_("P571", "time", "inception", "established", "completed"),
    property_("P1636", "time", "date of baptism"),
    property_("P6", "wikibase-item", "head of government", "mayor"),
    property_("P9001", "wikibase-item", "patron saint", "heavenly protector"),
    item(HUMAN, "human"),
    item(TOWN, "town"),
    item(STATE, "sovereign state"),
    item(PROVINCE, "province"),
    item(FILM, "film"),
    item(REGION, "geographic region"),
    item(
        "Q100",
        {"en": "Ostravia", "zh-hant": "奧斯國"},
        P31=STATE,
        P17="Q100",
        P36=[said("Q102"), said("Q103", P582=time(1921))],
    ),
    item("Q101", "Upper Marn", P31=PROVINCE, P17="Q100", P131="Q100"),
    item(
        "Q102",
        {"en": "Velmstadt", "zh-hans": "维姆城", "zh-hant": "維姆城"},
        P31=TOWN,
        P17="Q100",
        P131="Q101",
        P2046=amount(259, "Q712226"),
        P2044=amount(610, "Q11573"),
        P1082=[said(amount(40210), P585=time(1990)), said(amount(81450), "preferred", P585=time(2024))],
        P6=[
            said("Q201", P580=time(2001), P582=time(2009, 5, 4)),
            said("Q202", P580=time(2009, 5, 4), P582=time(2028)),
        ],
        P9001="Q204",
        P856=["https://velmstadt.example/en/", "https://velmstadt.example/"],
    ),
    item("Q103", {"en": "Korrin", "zh-hans": "科林镇"}, P31=TOWN, P17="Q100", P131="Q100"),
    item("Q104", "Tessaly", P31=STATE, P17="Q104", P38="Q500"),
    item("Q500", "florin"),
    item("Q501", "Grace", "a little-known film", P31=FILM, P577=time(1961)),
    item("Q105", "The Lowmoors", P31=REGION, P17="Q100"),
    item("Q106", "Korrin", P31=TOWN, P17="Q104", P131="Q104", links=0),
    item("Q8502", "mountain"),
    item("Q108", "Mount Orsa", P31="Q8502", P2044=amount(2914, "Q11573")),
    item("Q107", "Tessaly River", P2043=amount(412, "Q828224")),
    item(
        "Q201",
        {"mul": "Ilka Brandvold", "zh-hant": "伊爾卡·布蘭沃"},
        "Ostravian politician",
        P31=HUMAN,
        P569=[said(time(1948, 3, 7), source="P248"), said(time(1950), "deprecated"), said(time(1948))],
        P19=said("Q102", source="P143"),
        P39=said("Q300", P580=time(2010), P582=time(2015)),
        P69=said("Q401", P582=time(1970)),
    ),
    item("Q202", "Doran Pell", P31=HUMAN, P19="Q100", P26=said("Q201", P582=None), P22="Q203"),
    item("Q203", "Edric Pell", P31=HUMAN, P22="Q204", P19="Q103", P570=time(1999, 8, 2)),
    item("Q204", "Saint Orsa", P31=HUMAN, P569=time(1100, precision=7), P570=time(1616, 4, 23, julian=True)),
    item("Q205", "Marcus Velius", P31=HUMAN, P570=time(-44, 3, 15, julian=True), P1636=time(-90)),
    item("Q210", "Tom Arden", "Ostravian painter", 4, P31=HUMAN, P569=time(1901)),
    item("Q211", "Tom Arden", "Tessalian footballer", 3, P31=HUMAN, P569=time(1988)),
    item("Q212", "Nora Quill", "novelist", 90, P31=HUMAN),
    item("Q213", "Nora Quill", "swimmer", 1, P31=HUMAN, P569=time(1975)),
    item("Q214", "Anselm Vorkauer", "composer", 120, P31=HUMAN, P569=time(1801), P570=time(1866), P20="Q102"),
    item("Q300", "President of Ostravia"),
    item(
        "Q400",
        "The Salt Road",
        P31=FILM,
        P577=[time(1994, 9, 2), time(1997)],
        P57="Q202",
        P161="Q201",
        P2047=amount(96, "Q7727"),
    ),
    item("Q401", 'Pell & "Sons" \\ } College', P571=time(1887), P159="Q102"),
]
