"""One claim's way from its names to findings: what to fetch for it, and what the fetched triples say."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from retrievers.contract import Finding, Query
from retrievers.facts import Fact, Item, name_parts
from retrievers.wikidata import linking, statements
from retrievers.wikidata.candidates import Candidate
from retrievers.wikidata.catalogue import Kind
from retrievers.wikidata.names import folded, has_han, simplified
from retrievers.wikidata.properties import Embed, Match, Matcher
from retrievers.wikidata.rdf import LATIN, SIMPLIFIED, TRADITIONAL
from retrievers.wikidata.subgraph import Subgraph, Wanted
from retrievers.wikidata.wording import sentence

Linked = Mapping[str, Sequence[Candidate]]

_KINDS: dict[str | None, Kind] = {"date": "date", "quantity": "quantity", "name": "item", "phrase": "item"}
_POSITION_HELD = "P39"
_NAMESAKES = 5
_MENTIONS = 4
_WORTH_FETCHING = 0.0005
"""Of the heaviest namesake's weight: context that is known only after the fetch can make up for this much."""
_WORTH_REPORTING = 0.01
_HINT_MISFIT = 0.25
"""Below this cosine between hint and description, the subject is probably someone whom Wikidata does not know."""
_MISFIT_LINK = 0.5


def is_answerable(query: Query) -> bool:
    return bool(query.subject and query.attribute and query.value_kind)


def names_in(query: Query) -> set[str]:
    whole = [name for name in (query.subject, query.value_name) if name]
    return {*whole, *(part for name in whole for part in name_parts(name)), *query.entities[:_MENTIONS]}


@dataclass(frozen=True)
class _Side:
    """A reading of the claim, with one of its names as the statement's subject."""

    inverse: bool
    other: str | None
    hint: str | None
    context: list[str]
    """The ids that the claim's other names may mean."""
    candidates: Sequence[Candidate]
    matches: list[tuple[Candidate, list[Match]]]


class Inquiry:
    def __init__(self, query: Query, linked: Linked, matcher: Matcher, embed: Embed) -> None:
        self._query = query
        self._linked = linked
        self._matcher = matcher
        self._embed = embed
        self._sides = [self._side(query.subject or "", query.value_name, inverse=False)]
        if query.value_name:
            self._sides.append(self._side(query.value_name, query.subject, inverse=True))
        traditional = any(simplified(text) != text for text in (query.subject or "", query.value_name or ""))
        chinese = (*TRADITIONAL, "zh", *SIMPLIFIED) if traditional else (*SIMPLIFIED, "zh", *TRADITIONAL)
        self._languages = chinese if query.language == "zh" else LATIN

    def ask(self, wanted: Wanted) -> None:
        for side in self._sides:
            for candidate, matches in side.matches:
                wanted.subjects.add(candidate.id)
                wanted.statements |= {(candidate.id, match.property.id) for match in matches}
                wanted.valued |= {(candidate.id, each.property.id) for each in matches if each.property.kind == "item"}
                if len(side.candidates) > 1:
                    wanted.connections |= {(candidate.id, other) for other in side.context}
            wanted.places |= {each.id for meanings in self._meanings(side.other).values() for each in meanings}

    def findings(self, graph: Subgraph) -> list[Finding]:
        return [finding for side in self._sides for finding in self._findings(side, graph)]

    def _side(self, name: str, other: str | None, inverse: bool) -> _Side:
        query = self._query
        hint, (head, *containers) = None if inverse else query.subject_hint, name_parts(name) or [name]
        candidates = self._linked.get(name) or self._linked.get(head, ())
        others = [other or "", *containers, *query.entities]
        context = [each.id for text in others for each in linking.likeliest(self._linked.get(text, ()), 2)]
        weight = linking.weights(candidates, hint)
        matches = [
            (candidate, self._matches(candidate, inverse))
            for candidate in linking.likeliest(candidates, _NAMESAKES, hint)
            if weight[candidate.id] >= _WORTH_FETCHING * max(weight.values())
        ]
        return _Side(inverse, other, hint, context, candidates, matches)

    def _matches(self, candidate: Candidate, inverse: bool) -> list[Match]:
        attribute = self._query.attribute or ""
        matches = self._matcher.shortlist(_turned(attribute) if inverse else attribute,
                                          _KINDS[self._query.value_kind], candidate.properties)  # fmt: skip
        if inverse:
            matches = [each for each in matches if each.wording != "taken"]
            if _turned(attribute) == attribute:  # The same words may or may not run the other way.
                matches = [Match(each.property, "similar") for each in matches]
        if self._query.value_name and _POSITION_HELD in candidate.properties - {each.property.id for each in matches}:
            matches.append(Match(self._matcher.properties[_POSITION_HELD], "taken"))
        return matches

    def _meanings(self, name: str | None) -> dict[str, list[Candidate]]:
        parts = [name, *name_parts(name)] if name else []
        return {part: linking.likeliest(self._linked.get(part, ()), _NAMESAKES) for part in parts}

    def _findings(self, side: _Side, graph: Subgraph) -> Iterator[Finding]:
        described = {
            each.id: " ".join((each.description, *graph.kinds(each.id, ("P31", "P106")))).strip()
            for each in side.candidates
        }
        connected = {each.id for each, _ in side.matches if any(graph.links(each.id, other) for other in side.context)}
        weight = linking.weights(side.candidates, side.hint, list(described.values()), connected)
        named = {
            part: tuple(graph.item(each.id, self._languages) for each in meanings)
            for part, meanings in self._meanings(side.other).items()
        }
        for candidate, matches in side.matches:
            misfit = bool(matches) and candidate.id not in connected and self._misfits(side, candidate, described)
            for match in matches:
                link = linking.share(candidate, match.property.id, side.candidates, weight)
                if link >= _WORTH_REPORTING:
                    yield from self._stated(
                        side, graph, candidate.id, match, min(link, _MISFIT_LINK) if misfit else link, named
                    )

    def _misfits(self, side: _Side, candidate: Candidate, described: Mapping[str, str]) -> bool:
        if not side.hint or not candidate.description or linking.hint_words(side.hint, described[candidate.id]):
            return False
        hint, description = self._embed([side.hint, described[candidate.id]])
        return float(hint @ description) < _HINT_MISFIT

    def _stated(
        self, side: _Side, graph: Subgraph, item_id: str, match: Match, link: float, named: dict[str, tuple[Item, ...]]
    ) -> Iterator[Finding]:
        property_, name = match.property, graph.label(item_id, self._languages) or item_id
        for statement in statements.read(graph, item_id, property_, self._languages):
            title = property_.id == _POSITION_HELD and self._spells_title(statement.value, side.other)
            fact = Fact(
                subject_id=item_id,
                subject_name=name,
                property_id=property_.id,
                property_label=property_.label,
                sentence=property_.sentence,
                chinese_sentences=property_.chinese_sentences,
                value=statement.value,
                preferred=statement.preferred,
                start=statement.start,
                end=statement.end,
                ended=statement.ended,
                time=statement.time,
                partial=statement.partial,
                link=link,
                wording="own" if title else match.wording,
                inverse=side.inverse,
                title=title,
                named=named,
            )
            yield Finding(
                text=sentence(fact),
                url=f"https://www.wikidata.org/wiki/{item_id}#{property_.id}",
                title=name,
                source="wikidata.org",
                published_at=statement.published_at,
                standing=statement.standing,
                fact=fact,
            )

    def _spells_title(self, office: object, other: str | None) -> bool:
        attribute = (self._query.attribute or "").removesuffix(" of")
        spelt = f"{other}{attribute}" if has_han(attribute) else f"{attribute} of {other}"
        return isinstance(office, Item) and _without_articles(spelt) in map(_without_articles, office.names)


def _turned(attribute: str) -> str:
    """The attribute as seen from its value: "capital of" and "capital", "founded" and "founded by"."""
    if attribute.endswith((" of", " by")):
        return attribute[:-3]
    return f"{attribute} by" if attribute.endswith("ed") else attribute


def _without_articles(text: str) -> list[str]:
    return [word for word in folded(text).split() if word != "the"]
