"""Subject, predicate and object of a Chinese clause.

Word order carries Chinese grammar, and the small parser splits transliterated names, so the common
constructions are read from the order of their function words, and the parser only finds the verb of the rest.
"""

import re
from functools import cache
from typing import NamedTuple

from app.domain.claims import Span
from app.domain.values import EntityType
from app.extraction.chinese.masking import AMOUNT, ASIDE, DATE, TITLE, Masked
from app.extraction.lexicon import any_of, chinese


class Frame(NamedTuple):
    subject: Span
    """Empty where the subject is dropped."""
    predicate: str
    object: Span | None = None
    expected: EntityType | None = None
    """The construction takes a name as its object."""
    named: bool = False
    """The construction takes a name as its subject."""
    wording: tuple[str | Span, ...] = ()
    """What follows the subject, where the clause gives several facts and this is one."""
    inverted: bool = False
    """The subject owns the attribute, and is not what a following clause goes on about."""


def _listed(name: str) -> str:
    return any_of("chinese", name)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    subject = f"(?P<subject>(?:[我你他她它]|[^，,是{DATE}]{{2,60}}?)??)[，,]?"
    adverbs = f"(?:{_listed('adverbs')}|{_listed('negations')}|{DATE}+(?=[^{DATE}]*{AMOUNT}))*"
    plain = f"[^，,是的于在由{DATE}]"
    rough = "(?:大约|大概|将近|接近|超过|不到|至少|约|近|逾)?"
    amount = f"{rough}[是为有达]?到?{rough} ?(?P<object>{AMOUNT}+) ?"
    once = (
        f"(?:[在于]?(?P<first_date>{DATE}+)[，,]?)?{subject}(?:是(?:一[部家所款本座个])?(?:由?(?P<first_agent>{plain}{{2,30}}?))??|(?<![自理缘])由(?P<agent>{plain}{{2,30}}?))?"
        f"(?:(?:大约)?[于在]?约? ?(?P<date>{DATE}+) ?(?:左右)?)?(?:[在于](?P<place>{plain}{{2,30}}?))?(?:由(?P<last_agent>{plain}{{2,30}}?))?"
        f"(?:正式|首次|最初|最早|公开|被|所)*(?P<verb>{_listed('once')})"
        f"(?:(?P<preposition>[于在])约?(?: ?(?P<last_date>{DATE}+)的?)?(?P<last_place>{plain}{{2,30}})?)?"
        f"(?:的[^，,的{DATE}{AMOUNT}]{{0,4}}?(?:{_listed('work_nouns')}|{_listed('organisation_endings')})|的)?"
    )
    patterns = {
        "once": once,
        "measure": f"{subject}的?{adverbs}(?:有|位于)?(?P<predicate>{_listed('measures')}){adverbs}{amount}(?:人|左右|以上|处)*",
        "count": f"{subject}{adverbs}(?P<verb>拥有|住着|居住着|有|){amount}(?P<noun>[^，,的{AMOUNT}]{{0,6}})",
        "taken_as": f"{subject}(?:以|把|将)(?P<object>[^，,]{{2,30}}?)(?:作|定)?为其?(?P<predicate>[^，,{TITLE}]{{2,6}})",
        "attribute": f"(?P<subject>[^，,是]{{0,60}}?)(?:的?(?P<listed>{_listed('attributes')})|的(?P<predicate>[^，,的是{TITLE}{DATE}]{{2,8}}?))"
        f"{adverbs}(?P<link>(?<![认因成作称行])[是为]|设在|位于|设于|在|叫) ?(?P<object>[^，,]+)",
        "holder": f"(?P<object>[^，,是]{{1,40}}?){adverbs}是(?P<subject>[^，,一]{{1,30}}?)(?:的(?P<predicate>[^，,的]{{2,6}})|(?P<listed>{_listed('attributes')}))",
        "agent": f"{subject}是?(?<![自理缘])由(?P<object>[^，,]{{2,30}}?)所?(?P<predicate>[^，,的{ASIDE}]{{2}})的?",
        "located": f"{subject}{adverbs}(?:从[^，,]{{2,12}}?)?(?P<predicate>{_listed('located')})(?P<object>[^，,]+?)了?",
        "copula": f"{subject}{adverbs}(?P<predicate>是)(?P<object>.+)",
        "at": f"{subject}{adverbs}(?P<predicate>在)(?P<object>[^，,]{{2,12}})",
        "towards": f"{subject}{adverbs}(?<![现正存实针反绝面])(?P<link>[在对])(?P<object>[^，,的]{{1,20}}?){adverbs}(?P<predicate>[^，,]{{2}})了?",
    }
    return {name: re.compile(pattern) for name, pattern in patterns.items()}


def frames_of(masked: Masked, span: Span) -> list[Frame]:
    """One frame for each fact of the clause; none where it has no verb."""
    for name, pattern in _patterns().items():
        match = pattern.fullmatch(masked.signs, *span) if span[1] - span[0] <= 120 else None
        frames = (_once(match) if name == "once" else _frame(masked, name, match)) if match else []
        if frames:
            return frames
    return _by_parse(masked, span)


def _once(match: re.Match[str]) -> list[Frame]:
    verb, subject = match.span("verb"), match.span("subject")
    if (len(match["verb"]) == 1 and not match["preposition"]) or re.search("[不没未]$|并非|^[于在]$", match["subject"]):
        return []
    frames = []
    for group, value in match.groupdict().items():
        role = group.split("_")[-1]
        if value is None or role not in ("date", "place", "agent"):
            continue
        span, marker = match.span(group), "由" if role == "agent" else "在"
        wording = (
            (verb, match.span("preposition"), span)
            if match["preposition"] and role != "agent"
            else (marker, span, verb)
        )
        predicate = f"由{match['verb']}" if role == "agent" else f"{match['verb']}{match['preposition'] or '于'}"
        expected: EntityType | None = "place" if role == "place" else "other" if role == "agent" else None
        frames.append(Frame(subject, predicate, span, expected, named=True, wording=wording))
    # Something is released many times: its date there is not its date everywhere.
    local = (
        len(frames) > 1 and any(frame.expected == "place" for frame in frames) and match["verb"] in chinese("releases")
    )
    described = re.search("的.", match.string[match.end("verb") : match.end()])
    return [frames[-1]._replace(wording=())] if local or len(frames) == 1 or (described and frames) else frames


def _frame(masked: Masked, name: str, match: re.Match[str]) -> list[Frame]:
    parts = match.groupdict()
    subject, value = match.span("subject"), match.span("object")
    predicate = parts.get("predicate") or parts.get("listed") or ""
    listed = predicate in chinese("attributes") or predicate.endswith(("地", "日期", "时间", "年份", "地点"))
    if name == "count":
        unit = "岁" if masked.plain[value[1] - 1] == "岁" else ""
        if not (match["verb"] or unit or re.search("共|约", match[0])):
            return []
        return [Frame(subject, unit or "有" + re.sub("^[个名位]|左右$", "", match["noun"]), value, named=True)]
    if name == "attribute":
        if (re.match("一[个位种家座名部]", masked.plain[value[0] :]) or "的" in match["object"]) and not listed:
            return []
        place = parts["link"] not in ("是", "为", "叫") or predicate.endswith(("地", "都", "地点"))
        return [
            Frame(
                subject,
                predicate,
                value,
                "place" if place else "other" if listed else None,
                named=listed,
                inverted=True,
            )
        ]
    if name == "at":
        return [Frame(subject, "在", value, "place")] if value in masked.entities else []
    if name == "holder":
        return [Frame(subject, predicate, value, "other", named=True, inverted=True)] if listed else []
    if (
        name in ("towards", "agent")
        and not any(start == match.start("predicate") for _, (start, end) in masked.verbs)
        and predicate not in chinese("everyday")
    ):
        return []
    expected: EntityType | None = (
        "other" if name in ("taken_as", "agent", "located") or parts.get("link") == "在" else None
    )
    return [
        Frame(
            subject,
            f"由{predicate}" if name == "agent" else predicate,
            value,
            expected,
            named=name in ("measure", "taken_as", "located", "agent"),
        )
    ]


def _by_parse(masked: Masked, span: Span) -> list[Frame]:
    verbs = [(depth, at) for depth, at in masked.verbs if span[0] <= at[0] and at[1] <= span[1]]
    if not verbs:
        return []
    start, end = min(verbs)[1]
    before = masked.signs[span[0] : start]
    cut = re.search(
        f"(?<=.)(?:[在于从对把被跟，,]|{_listed('adverbs')}|{_listed('negations')})|{DATE}|^(?:{_listed('adverbs')}|[在从于])",
        before,
    )
    rest = end + (masked.signs[end : end + 1] in ("了", "过", "着") and end < span[1])
    last = span[1] - masked.signs.endswith("了", rest, span[1])
    return [
        Frame(
            (span[0], span[0] + cut.start() if cut else start),
            masked.plain[start:end],
            (rest, last) if rest < last and masked.signs[rest] not in "，," else None,
        )
    ]
