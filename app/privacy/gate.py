"""The privacy gate: decides what of a claim may leave the machine."""

from datetime import datetime

from app.domain.claims import Claim
from app.domain.model import Model
from app.privacy.queries import local_query
from retrievers.contract import Query


class Withheld(Model):
    reason: str
    """In words for the morning report. It quotes nothing of the claim."""


class Gate:
    def clear(self, namespace: str, claim_id: str, claim: Claim, at: datetime) -> Query | Withheld:
        if claim.kind != "world":
            return Withheld(reason="it is personal or an opinion")
        return local_query(namespace, claim_id, claim, at).model_copy(update={"text": None, "cleared": True})
