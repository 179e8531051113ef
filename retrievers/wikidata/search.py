"""The action API's entity search: it finds a name in any case and without its accents, which SPARQL cannot."""

import re
from collections.abc import Sequence

import requests

from retrievers.context import Http, Policy
from retrievers.contract import Query
from retrievers.errors import BadQueryError, SourceError
from retrievers.wikidata.names import folded, has_han

_PASSING = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")


class EntitySearch:
    def __init__(self, url: str, http: Http, policy: Policy) -> None:
        self._url = url
        self._http = http
        self._policy = policy

    def __call__(self, name: str, about: Sequence[Query]) -> dict[str, bool]:
        """The ids of the items that bear the whole name, each with whether as its label."""
        language = "zh" if has_han(name) else "en"
        # No `maxlag`: here it includes the query service's lag, and refuses healthy reads.
        parameters = {"action": "wbsearchentities", "format": "json", "type": "item", "limit": "20"}
        parameters |= {"search": name, "language": language, "uselang": language}
        request = requests.Request("GET", self._url, params=parameters)
        return self._http.send(self._policy, request, about, lambda reply: _hits(reply, name))


def _hits(reply: requests.Response, name: str) -> dict[str, bool]:
    body = reply.json()
    if "error" in body:
        code = str(body["error"]["code"])
        if code in _PASSING:
            raise SourceError(f"its entity search is busy ({code})", retry=True)
        raise BadQueryError(f"its entity search refused the name ({code})")
    return {
        hit["id"]: hit["match"]["type"] == "label"
        for hit in body["search"]
        if re.fullmatch("Q[0-9]+", hit["id"]) and folded(hit["match"]["text"]) == folded(name)
    }
