"""Claims that a source failed on. A few go to it in each sweep, and the others follow for as long as it answers."""

from collections.abc import Collection, Sequence

from app.domain.sweeps import Check, Sweep
from app.store import claims, selection, sweeps
from app.store.graph import Queries

_SCOUTS = 3
_GROWTH = 8
_LARGEST_ROUND = 500


def scouts(graph: Queries, namespace: str, sources: Collection[str], planned: Sequence[Check]) -> list[Check]:
    """For each source, the claims that have waited longest and are not `planned` anyway."""
    return _checks(graph, namespace, sources, _SCOUTS, {check.claim_id for check in planned})


def followers(graph: Queries, sweep: Sweep, ended: Sequence[Check]) -> list[Check]:
    """More claims for each source that has answered one of the `ended` checks."""
    records = claims.get_many(graph, sweep.namespace, [check.claim_id for check in ended])
    back = {
        source
        for check in ended
        if check.claim_id in records
        for source in check.sources
        if source not in records[check.claim_id].missed
    }
    if not back:
        return []
    limit = min(_GROWTH * len(ended), _LARGEST_ROUND)
    return _checks(graph, sweep.namespace, back, limit, sweeps.claim_ids(graph, sweep))


def _checks(graph: Queries, namespace: str, sources: Collection[str], limit: int, taken: set[str]) -> list[Check]:
    ids = selection.ids(graph, namespace, "missed", sources=list(sources), limit=limit, taken=list(taken))
    records = claims.get_many(graph, namespace, ids)
    return [
        Check(claim_id=id_, reason="missed", unit=unit, sources=tuple(s for s in records[id_].missed if s in sources))
        for unit, id_ in enumerate(ids)
    ]
