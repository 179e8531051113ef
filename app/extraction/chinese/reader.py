"""A Chinese sentence into claims. It is read in simplified script, and its claims keep the original characters."""

import re
from dataclasses import replace

from app.domain.claims import Claim, Mention, Span, Tense
from app.domain.dates import find_dates, spell
from app.domain.script import simplified_in_place
from app.domain.values import Date, Name
from app.extraction.chinese.clauses import clauses_of
from app.extraction.chinese.frames import Frame, frames_of
from app.extraction.chinese.kinds import SPEAKER, asserts, is_negated, is_question, kind_of
from app.extraction.chinese.masking import ASIDE, TITLE, Masked, without_spaces
from app.extraction.discourse import Discourse, Referent
from app.extraction.lexicon import any_of, chinese, occurs
from app.extraction.sentences import Sentence

_LIFETIME = range(15, 116)


def strip_preamble(sentence: Sentence) -> Sentence:
    sentence = without_spaces(sentence)
    pattern = f"(?:(?P<hedge>{any_of('chinese', 'hedges')})[，,]?|(?:{any_of('chinese', 'openers')}|{any_of('chinese', 'greetings')})[，,])(?=.{{4}})"
    while match := re.match(pattern, simplified_in_place(sentence.text)):
        sentence = replace(sentence.without(*match.span()), hedged=sentence.hedged or bool(match["hedge"]))
    return sentence


class ChineseReader:
    def __init__(self, masked: Masked, discourse: Discourse) -> None:
        self._masked, self._discourse, self._sentence = masked, discourse, masked.sentence
        self._topic: Referent | None = None
        self._dropped: set[int] = set()
        label = re.match("[^：，,]{2,12}：", masked.signs)
        self._label_end = label.end() if label and occurs("chinese", "private", label[0]) else 0

    def claims(self) -> list[Claim]:
        masked = self._masked
        if is_question(masked.plain):
            return []
        lives = self._lives()
        spans = clauses_of(masked)
        claims: list[Claim] = []
        for span in spans:
            if not asserts(masked.signs[slice(*span)]):
                continue
            frames = frames_of(masked, (max(span[0], min(self._label_end, span[1])), span[1])) or [
                Frame((span[0], span[0]), "")
            ]
            claims += [self._claim(span, frame, whole=len(spans) == 1) for frame in frames]
            claims += self._reported(span) if claims[-1].kind != "world" else []
        return claims + lives

    def _reported(self, span: Span) -> list[Claim]:
        said = re.compile(f"(?:{any_of('chinese', 'saying')}[，,：]?|：)(?=.{{5}})").search(self._masked.signs, *span)
        if said is None:
            return []
        inner = (said.end(), span[1])
        frames = [
            frame for frame in frames_of(self._masked, inner) if frame.named and frame.subject[0] < frame.subject[1]
        ]
        return [
            claim
            for frame in frames
            if (claim := self._claim(inner, frame, whole=False, reported=True)).kind == "world"
        ]

    def _lives(self) -> list[Claim]:
        """ "某人（1881年—1936年）" opens a biography."""
        masked = self._masked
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
        self._dropped.update(range(*match.span(2)))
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
                span=self._sentence.span,
                object_span=self._sentence.source(match.start(2) + start, match.start(2) + end),
            )
            for verb, ((start, end), date) in zip(("出生", "逝世"), dates, strict=False)
        ]

    def _claim(self, span: Span, frame: Frame, whole: bool, reported: bool = False) -> Claim:
        masked, discourse = self._masked, self._discourse
        subject, supplied = self._subject(frame)
        signs = masked.signs[slice(*span)]
        name = simplified_in_place(subject.name) if subject else ""
        kind = kind_of(
            signs, name, discourse, noted=not reported and (self._label_end > 0 or name == discourse.speaker)
        )
        if subject and not reported:
            self._topic = subject
            discourse.referents.append(subject)
            discourse.private.update(
                [name] if kind == "personal" and (not subject.named or subject.type == "person") else []
            )
        value = masked.value(frame.object, frame.expected) if frame.object else None
        named = [subject.mention] if subject and subject.named else []
        named += [Mention(name=value.text, type=value.type)] if isinstance(value, Name) else []
        others = [
            each
            for each in masked.mentions(span)
            if not frame.wording and not any(each.name in known.name for known in named)
        ]
        dates = [
            each
            for at, each in masked.values.items()
            if isinstance(each, Date) and each is not value and span[0] <= at[0] < span[1]
        ]
        grammar = "".join(
            char
            for index, char in enumerate(signs, span[0])
            if not (subject and subject.named and frame.subject[0] <= index < frame.subject[1])
            and not (isinstance(value, Name) and frame.object and frame.object[0] <= index < frame.object[1])
        )
        return Claim(
            text=self._text(span, frame, subject if supplied else None, whole),
            language="zh",
            kind=kind,
            subject=subject.name if subject else None,
            subject_hint=subject.hint if subject else None,
            predicate=frame.predicate or None,
            object=value,
            time=dates[0] if dates and not frame.wording else None,
            tense=_tense(grammar, frame),
            negated=is_negated(grammar),
            ended=occurs("chinese", "ending", grammar),
            hedged=self._sentence.hedged or occurs("chinese", "hedging", grammar),
            mentions=tuple(dict.fromkeys(named + others)),
            span=self._sentence.span,
            object_span=self._sentence.source(*masked.tight(frame.object)) if frame.object else None,
        )

    def _subject(self, frame: Frame) -> tuple[Referent | None, bool]:
        """The subject, and whether it comes from outside the clause."""
        masked, discourse = self._masked, self._discourse
        start, end = frame.subject
        plain, recent = masked.plain[start:end], discourse.recent()
        if not plain:
            opens = start == 0 and not frame.named and frame.predicate != "是"
            known = self._topic or (recent[0] if recent and frame.predicate and not opens else None)
            known = None if start == 0 and "的" in masked.signs[: frame.object[0] if frame.object else None] else known
            if known is None and frame.predicate and not frame.named and self._is_diary():
                return Referent(discourse.speaker, "person", named=False), False
            return known, known is not None
        if plain in chinese("references"):
            fitting = [
                each
                for each in recent
                if each.name != discourse.speaker
                and (each.type in ("person", "other") if plain[0] in "他她" else each.type != "person")
            ]
            return (fitting[0], True) if fitting and "们" not in plain else (None, False)
        if plain in ("我们", "咱们"):
            return Referent("we", named=False, plural=True), False
        if re.match(SPEAKER, plain):
            owned = masked.original((start + 1, end)).removeprefix("的")
            return Referent(
                f"{discourse.speaker}的{owned}" if owned else discourse.speaker,
                "person",
                named=not owned and discourse.utterance.speaker is not None,
            ), False
        titled = re.fullmatch(f"([^{TITLE}]*?)({TITLE}+){ASIDE}*", masked.signs[start:end])
        span = (start + titled.start(2), end) if titled else (start, end)
        name = masked.name(span)
        text = name.text if name else masked.original(masked.tight(span))
        hint = masked.original((start, span[0])) or None
        return Referent(
            text,
            name.type if name else "other",
            named=name is not None or (frame.named and "的" not in plain),
            hint=hint,
        ) if text else None, False

    def _is_diary(self) -> bool:
        """Whoever writes "昨天去了杭州" means themselves."""
        dates = [value for value in self._masked.values.values() if isinstance(value, Date)]
        return all(date.relative for date in dates) and (
            bool(dates) or re.search("了|每天", self._masked.plain[:12]) is not None
        )

    def _text(self, span: Span, frame: Frame, supplied: Referent | None, whole: bool) -> str:
        start, end = frame.subject
        name = self._written(frame.subject)
        if supplied:
            name = (
                f"《{supplied.name}》"
                if supplied.type == "work"
                else supplied.name.replace("user", "用户", 1).replace("we", "我们", supplied.name == "we")
            )
        if frame.wording:
            return (
                name + "".join(part if isinstance(part, str) else self._written(part) for part in frame.wording) + "。"
            )
        ending = self._sentence.text[span[1] :] if whole else "。"
        if supplied and frame.inverted and start == end:
            name += "的"
        return self._written((span[0], start)) + name + self._written((end, span[1])) + ending

    def _written(self, span: Span) -> str:
        """The original characters, with the speaker named and relative dates resolved."""
        masked, utterance = self._masked, self._discourse.utterance
        chars = ["" if index in self._dropped else char for index, char in enumerate(self._sentence.text)]
        unquoted = re.sub("“[^“”]*”|「[^「」]*」", lambda match: "_" * len(match[0]), masked.signs)
        for match in re.finditer(SPEAKER, unquoted):
            chars[match.start()] = utterance.speaker or ("助手" if utterance.origin == "ai" else "用户")
        for (start, end), date in masked.values.items():
            if isinstance(date, Date) and date.relative:
                week = "那一周" if date.approximate and date.precision == "day" else ""
                chars[start:end] = [spell(date, "zh") + week] + [""] * (end - start - 1)
        return "".join(chars[span[0] : span[1]])


def _tense(clause: str, frame: Frame) -> Tense:
    if occurs("chinese", "future", clause):
        return "future"
    happened = frame.predicate.strip("于在由") in chinese("once")
    return (
        "past" if happened or occurs("chinese", "past", clause.replace("过敏", "").replace("超过", "")) else "present"
    )
