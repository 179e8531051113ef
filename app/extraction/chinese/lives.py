"""Births and deaths that brackets give after a Chinese name."""

import re

from app.domain.claims import Claim, Mention
from app.domain.dates import find_dates
from app.extraction.chinese.masking import ASIDE, TITLE, Masked

_LIFETIME = range(15, 116)


def life_claims(masked: Masked) -> list[Claim]:
    """ "某人（1881年—1936年）" opens a biography."""
    match = re.match(f"([^，,{ASIDE}{TITLE}]{{2,30}})({ASIDE}+)", masked.signs)
    name = masked.name(match.span(1)) if match else None
    if match is None or not (
        (name and name.type == "person") or re.search("[家人员师手帝](?:[，、。]|$)", masked.plain[match.end() :])
    ):
        return []
    inside = masked.original(match.span(2))
    dates = find_dates(inside)
    lived = (
        len(dates) == 2
        and dates[1][1].year - dates[0][1].year in _LIFETIME
        and re.search("[-–—－~～至]", inside[dates[0][0][1] : dates[1][0][0]])
    )
    living = len(dates) == 1 and re.match(" ?(?:[-–—－]+ ?[）)]|出?生)", inside[dates[0][0][1] :])
    if not (lived or living) or re.search("在位|任", inside):
        return []
    subject = masked.original(match.span(1))
    return [
        Claim(
            text=f"{subject}在{date.text}{verb}。",
            language="zh",
            subject=subject,
            predicate=f"{verb}于",
            object=date,
            tense="past",
            mentions=(Mention(name=subject, type="person"),),
            span=masked.sentence.span,
            object_span=masked.sentence.source(match.start(2) + start, match.start(2) + end),
        )
        for verb, ((start, end), date) in zip(("出生", "逝世"), dates, strict=False)
    ]
