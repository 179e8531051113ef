"""Names in an English sentence.

The entity recogniser cuts titles apart and the parser reads their words as grammar, so names are found from
capitals and position first, and only typed by the recogniser.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.domain.claims import Span
from app.domain.values import Name
from app.extraction.english.name_types import type_of
from app.extraction.lexicon import english, entries
from app.extraction.pipelines import ENTITY_TYPES

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_POSSESSIVE = ("'s", "’s")
_CALENDAR = re.compile(
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|January|February|September|October|November|December"
)


class NameFinder:
    def __init__(self, doc: "Doc", taken: set[int], links: tuple[str, ...]) -> None:
        """`taken` holds the characters of dates, amounts and brackets."""
        self._doc, self._tokens, self._taken, self._links = doc, list(doc), taken, links
        self._text = doc.text

    def find(self) -> Iterator[tuple[Span, Name]]:
        index, seen_verb = 0, False
        while index < len(self._tokens):
            span = self._name_at(index, seen_verb)
            if span is None:
                token = self._tokens[index]
                seen_verb |= token.tag_ in _FINITE and token.idx not in self._taken
                index += 1
                continue
            found = self._doc[span[0] : span[1]]
            yield (
                (found.start_char, found.end_char),
                Name(text=found.text, type="work" if self._after_work_noun(span[0]) else type_of(found)),
            )
            index = span[1]

    def _name_at(self, index: int, seen_verb: bool) -> Span | None:
        token = self._tokens[index]
        for link in self._links:
            if self._text.startswith(link, token.idx):
                return index, next(
                    (t.i for t in self._tokens[index:] if t.idx >= token.idx + len(link)), len(self._tokens)
                )
        if quoted := self._quoted(index):
            return quoted
        numbered = (
            token.text[0].isdigit()
            and (index == 0 or self._after_work_noun(index) or self._is_called(index))
            and token.idx not in self._taken
        )
        if not (self._is_capital(index) or numbered):
            return None
        if not seen_verb and (end := self._subject_title(index)):
            return self._after_role(index, end)
        if (numbered and not self._is_called(index)) or not self._starts_name(index):
            return None
        titled = index > 0 and (token.text in ("The", "A") or self._after_work_noun(index))
        end = self._run(index, generous=titled)
        return (
            None
            if end == index + 1 and self._is_common(token) and token.text != "Will"
            else self._after_role(index, self._with_region(index, end))
        )

    def _quoted(self, index: int) -> Span | None:
        if index == 0 or self._tokens[index - 1].text not in ('"', "“") or self._tokens[index - 1].whitespace_:
            return None
        end = next((t.i for t in self._tokens[index : index + 12] if t.text in ('"', "”")), index)
        end -= end > index and self._tokens[end - 1].text in ",."
        words = [t for t in self._tokens[index:end] if t.is_alpha and t.lower_ not in english("title_joiners")]
        return (index, end) if words and all(not word.text[0].islower() for word in words) else None

    def _subject_title(self, index: int) -> int | None:
        """The end of a run of capitals and small words that stands right before the verb."""
        first, end = self._tokens[index], self._run(index, generous=True)
        run = self._tokens[index:end]
        if not self._opens_predicate(end) or (len(run) == 1 and not self._is_lone_name(first)):
            return None
        following = self._tokens[end]
        if following.text == "," and index > 0:
            return None
        singular = following.lower_ in ("is", "was", "has") or following.tag_ == "VBZ" or following.text == "("
        small = [token.lower_ for token in run[1:] if token.text.islower() or token.text == ","]
        if small and small[0] in ("and", "or") and not singular and not self._one_entity(index, end - 1):
            return None
        if index == 0 and len(run) > 1 and not self._may_open_title(first, run, singular):
            return None
        return end

    def _may_open_title(self, first: "Token", run: "list[Token]", singular: bool) -> bool:
        if first.lower_ in english("opening_participles"):
            return False
        if first.lower_ in ("the", "a", "an"):
            return len(run) > 2 or not self._is_common(run[1])
        if first.lower_ in ("my", "our", "his", "her", "their", "your", "its", "this", "both", "only"):
            return len(run) > 2 and singular and first.lower_ not in ("both", "only")
        if first.pos_ in ("ADP", "SCONJ", "CCONJ", "ADV", "INTJ") and (first.is_stop or first.lower_.endswith("ly")):
            return (
                singular
                and len(run) > 2
                and not any(t.like_num or t.text == "," for t in run)
                and self._tokens[len(run)].text != ","
                and first.lower_ not in ("when", "while", "if", "although", "because", "since")
            )
        return not (first.pos_ == "VERB" and self._tokens[len(run)].text == ",")

    def _is_lone_name(self, token: "Token") -> bool:
        if (
            token.i == 0
            and token.text in ("Up", "Her", "Us", "Them", "Once")
            and self._tokens[1].text.endswith(("ed", "was", "is", "came"))
        ):
            return token.text in ("Up", "Us") or self._tokens[1].pos_ == "AUX"
        if token.text[0].isdigit() or self._is_common(token):
            return False
        return token.i > 0 or self._starts_name(0)

    def _opens_predicate(self, index: int) -> bool:
        if index >= len(self._tokens):
            return False
        token = self._tokens[index]
        if token.tag_ in (*_FINITE, "VBN", "POS") or token.text in ("(", ",", *_POSSESSIVE):
            return True
        if token.pos_ == "ADV" and index + 1 < len(self._tokens):
            return self._tokens[index + 1].pos_ in ("VERB", "AUX")
        return token.pos_ in ("NOUN", "VERB") and not any(later.tag_ in _FINITE for later in self._tokens[index:])

    def _run(self, index: int, generous: bool) -> int:
        end = cursor = index + 1
        while cursor < len(self._tokens):
            token = self._tokens[cursor]
            glued = not self._tokens[cursor - 1].whitespace_
            if (
                self._continues(cursor, end, generous)
                or (glued and cursor == end and token.text in "!+" and cursor + 2 < len(self._tokens))
                or (
                    glued
                    and token.is_alpha
                    and self._tokens[cursor - 1].text == "-"
                    and cursor == end + 1
                    and self._is_given_part(token)
                )
            ):
                end = cursor + 1
            elif cursor - end >= 3 or token.idx in self._taken or not self._joins(cursor, index, generous):
                break
            cursor += 1
        return end

    def _is_given_part(self, token: "Token") -> bool:
        """The "moon" of "Ban Ki-moon", not the "based" of "London-based"."""
        following = self._tokens[token.i + 1 : token.i + 2]
        return (
            len(token) <= 5
            and token.lower_ not in ("born", "based", "led", "made", "era", "style", "class", "owned", "like")
            and not (following and following[0].pos_ in ("NOUN", "ADJ"))
        )

    def _continues(self, cursor: int, end: int, generous: bool) -> bool:
        token, previous = self._tokens[cursor], self._tokens[cursor - 1]
        if token.text == "I":
            if cursor == end and previous.i > 0 and cursor + 1 < len(self._tokens) and self._is_capital(cursor + 1):
                return True
            return (
                cursor == end
                and previous.pos_ == "PROPN"
                and not (cursor + 1 < len(self._tokens) and self._tokens[cursor + 1].tag_ == "VBP")
            )
        if token.text[0].isdigit() and token.idx not in self._taken:
            after = self._tokens[cursor + 1 : cursor + 2]
            counts = (
                bool(after)
                and after[0].text.islower()
                and after[0].pos_ in ("NOUN", "ADJ")
                and not self._opens_predicate(cursor + 1)
            )
            return (cursor == end or previous.text in ":-–/") and not counts and previous.text not in ("The", "A", "In")
        return self._is_capital(cursor) and (generous or token.text not in ("The", "A") or cursor > end)

    def _joins(self, cursor: int, start: int, generous: bool) -> bool:
        token, previous = self._tokens[cursor], self._tokens[cursor - 1]
        following = self._tokens[min(cursor + 1, len(self._tokens) - 1)]
        if token.text in _POSSESSIVE:
            apart = (
                previous.ent_type_ in ("PERSON", "GPE")
                and following.ent_iob_ != "I"
                and (following.ent_iob_ == "B" or previous.ent_iob_ == "I")
            )
            role = following.lower_ in english("roles") or following.is_upper or following.lower_ in ("prime", "chief")
            return following.is_title and not apart and not role
        if token.text == ",":
            return following.text in ("Inc.", "Jr.", "Sr.", "Ltd.", "Inc") or (
                generous and (self._one_entity(cursor - 1, following.i) or self._is_title_with_comma(start))
            )
        if (
            token.lower_ in english("name_particles")
            or token.text == "of"
            or (token.text == "the" and previous.text == "of")
        ):
            return token.text != "do" or following.is_title
        if token.text in ("-", "/", "–", ".") and not previous.whitespace_ and not token.whitespace_:
            return True
        if token.lower_ not in english("title_joiners") or token.text in ("is", "-", "–", "."):
            return False
        return (
            generous
            or self._one_entity(start, following.i)
            or (token.text == "the" and following.text in ("Great", "Elder", "Younger"))
        )

    def _is_title_with_comma(self, start: int) -> bool:
        """ "I, Robot was": an apposition would have a second comma, and an opening phrase would not start so."""
        verb = next(
            (
                token
                for token in self._tokens
                if token.text.islower() and token.lower_ not in english("title_joiners") - {"is"}
            ),
            None,
        )
        if start or verb is None or verb.tag_ not in ("VBD", "VBZ") or self._tokens[verb.i - 1].text == ",":
            return False
        region = self._tokens[verb.i - 1].ent_type_ == "GPE" and self._tokens[0].pos_ == "PROPN"
        return (self._tokens[0].text in ("The", "I") or region) and verb.i < 10

    def _with_region(self, start: int, end: int) -> int:
        """ "Austin, Texas" is one place; "France, Spain and Italy" are three."""
        if end + 1 >= len(self._tokens) or self._tokens[end].text != "," or self._tokens[end + 1].ent_type_ != "GPE":
            return end
        if start < 2 or self._tokens[start - 1].lower_ not in (
            "in",
            "at",
            "near",
            "from",
            "to",
            "is",
            "was",
            "for",
            "of",
        ):
            return end
        last = self._run(end + 1, generous=False)
        rest = self._doc[last : last + 3].text
        fronted = not any(token.tag_ in (*_FINITE, "VBN") for token in self._tokens[:start])
        return (
            end
            if re.match(r",? ?(?:and|or) (?:the|[A-Z])|, [A-Z]\w+(?:,| and| or)", rest)
            or (fronted and self._opens_predicate(last) and rest[0] != ",")
            else last
        )

    def _after_role(self, start: int, end: int) -> Span:
        """ "French President Emmanuel Macron" is Emmanuel Macron."""
        for index in range(end - 3, start - 1, -1):
            rest = self._tokens[index + 1 : end]
            if (
                self._tokens[index].lower_ in english("roles")
                and rest[0].ent_iob_ == "B"
                and all(t.ent_type_ == "PERSON" for t in rest)
            ):
                return index + 1, end
        return start, end

    def _is_capital(self, index: int) -> bool:
        token = self._tokens[index]
        capital = token.text[0].isupper() or re.match(r"[a-z]{1,3}[A-Z]", token.text) is not None
        return capital and token.idx not in self._taken and "@" not in token.text

    def _starts_name(self, index: int) -> bool:
        token = self._tokens[index]
        if index > 0 or token.lower_ in entries("given_names", "names") - {"will", "mark", "bill"}:
            return token.text != "I"
        if (
            token.text in ("Will", "Mark", "Bill")
            and len(self._tokens) > 1
            and self._tokens[1].text.endswith(("s", "ed"))
        ):
            return self._tokens[1].lower_ not in ("this", "his", "its", "as")
        if (token.is_stop and not token.is_upper) or token.text in ("I", "A"):
            return False
        unusual = not token.text[1:].islower() or not token.vocab.has_vector(token.lower_)
        return token.pos_ == "PROPN" or token.ent_type_ in ENTITY_TYPES or (unusual and token.pos_ != "VERB")

    def _is_common(self, token: "Token") -> bool:
        adjective = token.ent_type_ in ("NORP", "LANGUAGE") and token.pos_ == "ADJ"
        listed = token.lower_ in english("roles") or (
            token.i == 0 and token.lower_ in english("private_subjects") | {"user"}
        )
        return (
            adjective
            or listed
            or (token.is_stop and not token.is_upper and token.pos_ != "PROPN")
            or token.text in ("I", "A", "OK")
            or bool(_CALENDAR.fullmatch(token.text))
        )

    def _is_called(self, index: int) -> bool:
        named = self._doc[max(index - 2, 0) : index].text.endswith(("called", "named", "known as", "titled"))
        return named and index + 1 < len(self._tokens) and self._is_capital(index + 1)

    def _after_work_noun(self, index: int) -> bool:
        return index > 0 and self._tokens[index - 1].text in english("work_nouns")

    def _one_entity(self, first: int, last: int) -> bool:
        inside = all(token.ent_iob_ == "I" for token in self._tokens[first + 1 : last + 1])
        return inside and self._tokens[first].ent_type_ in ("ORG", "WORK_OF_ART", "EVENT", "LAW", "FAC", "GPE")
