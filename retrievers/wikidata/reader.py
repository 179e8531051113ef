"""Answers claims from a graph in Wikidata's model, in two requests for each batch."""

import time
from collections.abc import Sequence

from retrievers.contract import Outcome, Query
from retrievers.entity_search import EntitySearch
from retrievers.errors import SourceError
from retrievers.sparql import values
from retrievers.tiers import failure
from retrievers.wikidata import candidates, catalogue, linking, subgraph
from retrievers.wikidata.candidates import Candidate
from retrievers.wikidata.inquiry import Inquiry, is_answerable, names_in
from retrievers.wikidata.names import LONGEST_NAME
from retrievers.wikidata.properties import Embed, Matcher
from retrievers.wikidata.rdf import PREFIXES, Select, TooManyRowsError, last_part

_BATCH = 25
_CATALOGUE_LASTS_S = 24 * 3600
_WEBSITE = "P856"
_SURE_LINK = 0.8


class Reader:
    def __init__(self, select: Select, embed: Embed, search: EntitySearch | None = None) -> None:
        self._select = select
        self._embed = embed
        self._search = search
        self._catalogue: tuple[float, Matcher] | None = None

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        outcomes = [Outcome(state="empty")] * len(queries)
        by_subject: dict[str, list[int]] = {}
        for index, query in enumerate(queries):
            if is_answerable(query):
                by_subject.setdefault(query.subject or "", []).append(index)
        subjects = sorted(by_subject)
        for start in range(0, len(subjects), _BATCH):
            batch = [index for subject in subjects[start : start + _BATCH] for index in by_subject[subject]]
            for index, outcome in zip(batch, self._outcomes([queries[each] for each in batch]), strict=True):
                outcomes[index] = outcome
        return outcomes

    def websites(self, queries: Sequence[Query]) -> list[str | None]:
        """The official website of each query's subject, where it is clear which item that is."""
        found: list[str | None] = []
        for start in range(0, len(queries), _BATCH):
            batch = queries[start : start + _BATCH]
            try:
                linked = candidates.by_name(self._select, {query.subject or "" for query in batch}, batch)
            except TooManyRowsError:
                found += [self.websites([query])[0] for query in batch]
                continue
            owners = [_site_owner(linked[query.subject or ""], query.subject_hint) for query in batch]
            items = [f"wd:{owner}" for owner in owners if owner]
            text = f"SELECT ?item ?site WHERE {{ {values('item', items)} ?item wdt:{_WEBSITE} ?site }} LIMIT 5000"
            rows = self._select(PREFIXES + text, batch) if items else []
            # Of several, the shortest is the main site rather than one of its languages.
            rows.sort(key=lambda row: (len(row["site"]), row["site"]), reverse=True)
            sites = {last_part(row["item"]): row["site"] for row in rows if "/.well-known/genid/" not in row["site"]}
            found += [sites.get(owner or "") for owner in owners]
        return found

    def _outcomes(self, batch: Sequence[Query]) -> list[Outcome]:
        try:
            return self._answer(batch)
        except SourceError as error:
            return [failure(error)] * len(batch)
        except TooManyRowsError:
            if len(batch) == 1:
                return [Outcome(state="failed", problem="its subject has more statements than one reply may hold")]
            return self._outcomes(batch[: len(batch) // 2]) + self._outcomes(batch[len(batch) // 2 :])

    def _answer(self, batch: Sequence[Query]) -> list[Outcome]:
        linked = candidates.by_name(self._select, {name for query in batch for name in names_in(query)}, batch)
        failures = self._search_for_unknown(batch, linked)
        inquiries = [
            Inquiry(query, linked, self._matcher(batch), self._embed)
            if any(linked[name] for name in names_in(query) - set(query.entities))
            else None
            for query in batch
        ]
        wanted = subgraph.Wanted()
        for each in filter(None, inquiries):
            each.ask(wanted)
        graph = subgraph.fetch(self._select, wanted, batch)
        outcomes = []
        for query, inquiry in zip(batch, inquiries, strict=True):
            findings = tuple(inquiry.findings(graph)) if inquiry else ()
            found = Outcome(state="found" if findings else "empty", findings=findings)
            outcomes.append(failures.get(query.subject or "", found))
        return outcomes

    def _search_for_unknown(self, batch: Sequence[Query], linked: dict[str, list[Candidate]]) -> dict[str, Outcome]:
        """Adds what the search finds to `linked`, and returns the subjects for which it failed."""
        if self._search is None:
            return {}
        hits, failures = {}, {}
        for name in sorted({query.subject for query in batch if query.subject and not linked[query.subject]}):
            try:
                if len(name) <= LONGEST_NAME:
                    hits[name] = self._search.items(name, [query for query in batch if query.subject == name])
            except SourceError as error:
                failures[name] = failure(error)
        linked |= candidates.by_id(self._select, hits, batch)
        return failures

    def _matcher(self, about: Sequence[Query]) -> Matcher:
        if self._catalogue is None or time.monotonic() - self._catalogue[0] > _CATALOGUE_LASTS_S:
            self._catalogue = time.monotonic(), Matcher(catalogue.fetch(self._select, about), self._embed)
        return self._catalogue[1]


def _site_owner(namesakes: Sequence[Candidate], hint: str | None) -> str | None:
    weight = linking.weights(namesakes, hint)
    holders = (each for each in namesakes if _WEBSITE in each.properties)
    return next((each.id for each in holders if linking.share(each, _WEBSITE, namesakes, weight) >= _SURE_LINK), None)
