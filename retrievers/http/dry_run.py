"""A stand-in for the session that notes each request and sends none."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import requests

from retrievers.context import Parsed, Policy
from retrievers.contract import Query
from retrievers.errors import NotSentError
from retrievers.http.outbound import Sending
from retrievers.http.sending import describe, identity, prepare


class DryRunSession:
    def __init__(self) -> None:
        self._planned: dict[str, Sending] = {}

    @property
    def planned(self) -> list[Sending]:
        return sorted(self._planned.values(), key=lambda sending: sending.source)

    def send(
        self,
        policy: Policy,
        request: requests.Request,
        about: Sequence[Query],
        parse: Callable[[requests.Response], Parsed],
    ) -> Parsed:
        sending = describe(policy, prepare(request, about), about, datetime.now(UTC))
        earlier = self._planned.get(identity(sending), sending)
        claim_ids = tuple(dict.fromkeys(earlier.claim_ids + sending.claim_ids))
        self._planned[identity(sending)] = sending.model_copy(update={"claim_ids": claim_ids})
        raise NotSentError("this is a dry run")

    def alert(self, title: str, body: str) -> None:
        """A dry run tells nobody."""
