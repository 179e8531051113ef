"""Births and deaths that brackets give after a name."""

import re
from collections.abc import Iterator

from app.domain.claims import Claim, Mention
from app.domain.dates import find_dates
from app.domain.values import Date, Name
from app.extraction.english.words import Word
from app.extraction.lexicon import any_of
from app.extraction.sentences import Sentence

_EVENT = r"(?i)(?<![\w.])(born|b\.|died|d\.|founded|established|est\.)(?= )"
_VERBS = {"b.": "born", "d.": "died", "est.": "established"}
_PLACE = r"[A-ZÀ-ÞĀ-Ž][\w'’.-]*(?:,?(?: (?:de|la|am|an der|upon|on|of the|of|the|del|di|sur))? [A-ZÀ-ÞĀ-Ž][\w'’.-]*)*"
_LIFETIME = range(15, 116)
Event = tuple[str, int, Date | Name]


def life_claims(sentence: Sentence, word: Word, hint: str | None) -> tuple[list[Claim], str]:
    """The claims in the brackets after a name, and what is left of the brackets."""
    if not isinstance(word.value, Name):
        return [], word.aside
    events: list[Event] = []
    kept = []
    for part in re.finditer(r"(?:[^;()]|(?<=\w )\([^()]*\))+", word.aside):
        found = list(_stated(part[0])) or list(
            _lifespan(part[0], word.value, sentence.text[word.end + len(word.aside) :])
        )
        events += [(verb, word.end + part.start() + start, value) for verb, start, value in found]
        if not found and part[0].strip() and not _is_gloss(part[0]):
            kept.append(part[0].strip())
    if not events:
        return [], word.aside
    return [_claim(sentence, word.value, hint, *event) for event in events], f" ({'; '.join(kept)})" if kept else ""


def _is_gloss(part: str) -> bool:
    """A spelling in another language or a pronunciation."""
    return re.match(
        rf"\s*(?:[A-Z][\w -]{{2,30}}:|[/\[]|{any_of('english', 'glosses')})", part
    ) is not None or not re.search("[a-zA-Z0-9]", part)


def _stated(part: str) -> Iterator[Event]:
    marks = list(re.finditer(_EVENT, part))
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        verb, start = _VERBS.get(mark[1].lower(), mark[1].lower()), mark.end()
        text = part[start : following.start() if following else len(part)]
        dates = find_dates(text)
        if len(dates) == 2 and verb == "born" and re.search("[-–—]", text[dates[0][0][1] : dates[1][0][0]]):
            yield from ((verb, start + offset, value) for verb, offset, value in _ends(text))
        elif len(dates) <= 1:
            yield from _event(verb, text, start)


def _event(verb: str, text: str, offset: int) -> Iterator[Event]:
    dates = find_dates(text)
    for (start, _), date in dates:
        yield verb, offset + start, date
    place = re.search(rf"\b(?:in|at) (?:the )?({_PLACE})", text if not dates else _blanked(text, *dates[0][0]))
    place = place or (re.compile(rf",? ({_PLACE})\s*$").match(text, dates[0][0][1]) if dates else None)
    if place:
        yield verb, offset + place.start(1), Name(text=place[1], type="place")


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "_" * (end - start) + text[end:]


def _ends(text: str) -> Iterator[Event]:
    (first, _), (last, _) = find_dates(text)
    dash = max(text.rfind(mark, first[1], last[0]) for mark in "-–—")
    yield from _event("born", text[:dash], 0)
    yield from _event("died", text[dash + 1 :], dash + 1)


def _lifespan(part: str, name: Name, rest: str) -> Iterator[Event]:
    """Two dates are a life only after a person who is being introduced: elsewhere they may be a reign or a term."""
    dates = find_dates(part)
    if (
        len(dates) != 2
        or not re.search("[-–—]", part[dates[0][0][1] : dates[1][0][0]])
        or re.search(r"\b(?:r|fl|reign\w*|ruled|active|office)\b", part)
    ):
        return
    (_, born), (_, died) = dates
    introduced = re.match(r"(?:,[^.]{0,120},)?,? was an? ", rest) is not None
    precise = born.precision == "day" and (name.type == "person" or " was " in rest[:6])
    if (
        died.year - born.year in _LIFETIME
        and name.type in ("person", "other")
        and not name.text.startswith("The ")
        and (introduced or precise)
    ):
        if (born.text.isdigit() and died.text.isdigit() and len(died.text) == 2) or born.year < 0:
            yield from (("born", dates[0][0][0], born), ("died", dates[1][0][0], died))
        else:
            yield from _ends(part)


def _claim(sentence: Sentence, name: Name, hint: str | None, verb: str, start: int, value: Date | Name) -> Claim:
    preposition = "on" if isinstance(value, Date) and value.precision == "day" else "in"
    wording = "around" if isinstance(value, Date) and value.approximate else preposition
    era = " BCE" if isinstance(value, Date) and value.year < 0 and "B" not in value.text else ""
    stated = (
        str(value.year) if isinstance(value, Date) and len(value.text) == 2 and value.year > 99 else value.text + era
    )
    subject = Mention(name=name.text, type="person" if verb in ("born", "died") else name.type)
    places = [Mention(name=place, type="place") for place in value.text.split(", ")] if isinstance(value, Name) else []
    return Claim(
        text=f"{name.text} {'' if verb == 'died' else 'was '}{verb} {wording} {stated}".rstrip(".") + ".",
        subject=name.text,
        subject_hint=hint,
        predicate=f"{verb} {preposition}",
        object=value,
        tense="past",
        hedged=sentence.hedged,
        mentions=(subject, *places),
        span=sentence.span,
        object_span=sentence.source(start, start + len(value.text)),
    )
