from concurrent.futures import ThreadPoolExecutor

from app.store.meter import GraphMeter
from retrievers.context import Policy
from retrievers.errors import NotSentError
from retrievers.http.limits import Limits
from tests.remote_host import online


def test_rival_workers_never_overspend_one_budget(graph, namespace):
    def reserve(_):
        try:
            Limits(online(), GraphMeter(graph), print).reserve(Policy(namespace, per_day=5), "atlas.test", 60)
        except NotSentError:
            return False
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(reserve, range(12))) == 5


def test_a_suspension_is_stored_and_lifted(graph, namespace):
    alerts = []
    for _ in range(3):
        Limits(online(), GraphMeter(graph), lambda *alert: alerts.append(alert)).failed(
            namespace, "atlas.test", "it answered 500"
        )
    assert (GraphMeter(graph).read(namespace).suspended_until is not None, len(alerts)) == (True, 1)
    Limits(online(), GraphMeter(graph), print).succeeded(namespace)
    assert GraphMeter(graph).read(namespace).suspended_until is None
