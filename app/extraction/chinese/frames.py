"""Subject, predicate and object of a Chinese clause.

Word order carries Chinese grammar, and the small parser splits transliterated names, so the common
constructions are read from the order of their function words, and the parser only finds the verb of the rest.
"""

import re
from typing import NamedTuple

from app.domain.claims import Span
from app.domain.values import EntityType
from app.extraction.chinese.constructions import constructions
from app.extraction.chinese.masking import AMOUNT, DATE, Masked
from app.extraction.lexicon import any_of, chinese, occurs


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


def frames_of(masked: Masked, span: Span) -> list[Frame]:
    """One frame for each fact of the clause; none where it has no verb."""
    for name, pattern in constructions().items():
        match = pattern.fullmatch(masked.signs, *span) if span[1] - span[0] <= 120 else None
        frames = (_once(match) if name == "once" else _frame(masked, name, match)) if match else []
        if frames:
            return frames
    return _by_parse(masked, span)


def _once(match: re.Match[str]) -> list[Frame]:
    verb, subject = match.span("verb"), match.span("subject")
    if (len(match["verb"]) == 1 and not match["preposition"]) or re.search("[不没未]$|并非|^[于在]$", match["subject"]):
        return []
    places = (match["place"] or "") + (match["last_place"] or "")
    if occurs("chinese", "dependent", match["subject"]) or re.search(f"[该年岁{AMOUNT}]|(?:时|前|后|期间)$", places):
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
        place = parts["link"] in ("设在", "位于", "设于", "在") or predicate.endswith(("地", "都", "地点"))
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
    if name == "dwelling":
        return [Frame(subject, "人口", value, named=True)]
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
    adverbs, negations = any_of("chinese", "adverbs"), any_of("chinese", "negations")
    cut = re.search(f"(?<=.)(?:[在于从对把被跟，,]|{adverbs}|{negations})|{DATE}|^(?:{adverbs}|[在从于])", before)
    if not cut and len(before) <= 4 and before.startswith(chinese("surnames")):
        cut = re.search("(?<=..)[会能]$", before)
    rest = end + (masked.signs[end : end + 1] in ("了", "过", "着") and end < span[1])
    last = span[1] - masked.signs.endswith("了", rest, span[1])
    pronoun = re.compile("(?:^|(?<=[，,]))[他她](?![们的])").search(masked.signs, span[0], start)
    return [
        Frame(
            pronoun.span() if pronoun else (span[0], span[0] + cut.start() if cut else start),
            re.sub("^不(?=.)", "", masked.plain[start:end]),
            (rest, last) if rest < last and masked.signs[rest] not in "，," else None,
        )
    ]
