from dataclasses import replace
from importlib.metadata import entry_points

import pytest

from retrievers.registry import GROUP
from tests.remote_host import Answer, cleared

KEY = "0123456789abcdef"
FACTCHECK = "/v1alpha1/claims:search"


@pytest.fixture
def ask(bench, host, context):
    def asked(name, path, answer):
        host.serve(path, answer)
        built = context(**{f"{name}_url": host.url, f"{name}_key": KEY}, brave_storage_rights=True)
        source = entry_points(group=GROUP)[name].load()(replace(built, http=bench.session))
        return source.find([cleared(subject, topic="science") for subject in ("Velm", "Ostra", "Harn", "Tolle")])

    return asked


@pytest.mark.parametrize(
    ("name", "path", "answer"),
    [
        ("newsapi", "/v2/everything", Answer({"status": "error", "code": "apiKeyInvalid"}, 401)),
        ("newsapi", "/v2/everything", Answer({"status": "error", "code": "apiKeyDisabled"})),
        ("factcheck", FACTCHECK, Answer({"error": {"message": "API key not valid. Please pass a valid one."}}, 400)),
        ("factcheck", FACTCHECK, Answer({"error": {"status": "PERMISSION_DENIED"}}, 403)),
        ("serpapi", "/search.json", Answer({"error": "Invalid API key."}, 401)),
        ("brave", "/res/v1/web/search", Answer({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422)),
        ("openalex", "/works", Answer({"error": "Invalid key"}, 401)),
    ],
)
def test_a_bad_key_is_sent_once_named_and_alerted(ask, bench, host, name, path, answer):
    outcomes = ask(name, path, answer)
    assert all(f"it refused the key; check `{name}_key`" in outcome.problem for outcome in outcomes)
    [(title, body)] = bench.alerts
    assert (title, f"`{name}_key`" in body, len(host.received)) == (f"The source {name} refused its key", True, 1)

    bench.restart()
    ask(name, path, answer)
    assert len(host.received) == 2, "a mended key is tried at once"


def test_googles_400_for_a_bad_query_does_not_blame_the_key(ask, bench):
    outcomes = ask("factcheck", FACTCHECK, Answer({"error": {"message": "Request contains an invalid argument."}}, 400))
    assert ({each.problem for each in outcomes}, bench.alerts) == (
        {"it answered 400: it does not accept this query"},
        [],
    )
