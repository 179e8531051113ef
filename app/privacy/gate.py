"""The privacy gate: decides what of a claim may leave the machine."""

from collections.abc import Callable, Sequence
from datetime import datetime

from app.domain.claims import Claim
from app.domain.model import Model
from app.privacy.clearance import Clearance, Surroundings
from app.privacy.cues import is_well_known, name_key
from app.privacy.names import short_forms
from app.privacy.queries import keywords, local_query
from app.store.privacy import PrivacyStore, Remembered, Rule, Statement
from retrievers.contract import Query

Beside = tuple[str, Sequence[Claim]]
"""For a claim that is not stored: the whole text that it came from, and all the claims of that text."""


class Withheld(Model):
    reason: str
    """In words for the morning report. It quotes nothing of the claim."""


def _exclusion(claim: Claim, holders: Sequence[Remembered], rules: Sequence[Rule]) -> str | None:
    """One excluded memory is enough, for the request would be the same."""
    if not all(memory.check for memory in holders):
        return "checking is switched off for its memory"
    tags = [tag.lstrip("#").casefold() for memory in holders for tag in memory.tags]
    for rule in rules:
        tag = rule.value.lstrip("#").casefold()
        applies = {
            "namespace": True,
            "topic": rule.value == claim.topic,
            "memory": any(memory.id == rule.value for memory in holders),
            "thread": any(memory.thread == rule.value for memory in holders),
            "tag": any(each == tag or each.startswith(f"{tag}/") for each in tags),
        }
        if applies.get(rule.kind):
            return f"checking is switched off for its {rule.kind}"
    return None


class Gate:
    def __init__(
        self, store: PrivacyStore, in_snapshot: Callable[[str], bool] = lambda _: False, *, strict: bool = False
    ) -> None:
        self._store = store
        self._in_snapshot = in_snapshot
        self._strict = strict

    def excluded(self, namespace: str, claim_id: str, claim: Claim) -> str | None:
        """Why the user does not want this claim checked, if so. It is then `not_checkable`."""
        return _exclusion(claim, self._store.holders(namespace, claim_id), self._store.rules(namespace))

    def clear(
        self, namespace: str, claim_id: str, claim: Claim, at: datetime, beside: Beside | None = None
    ) -> Query | Withheld:
        """The claim's public names and attribute, for a remote retriever."""
        clearance = self._examine(namespace, claim_id, claim, beside)
        if isinstance(clearance, Withheld):
            return clearance
        return _public_part(local_query(namespace, claim_id, claim, at), clearance)

    def clear_text(
        self, namespace: str, claim_id: str, claim: Claim, at: datetime, beside: Beside | None = None
    ) -> Query | Withheld:
        """The same with the whole sentence in `text`, for a remote LLM."""
        clearance = self._examine(namespace, claim_id, claim, beside)
        if isinstance(clearance, Withheld):
            return clearance
        if not clearance.is_wholly_public():
            return Withheld(reason="only a part of its sentence may leave")
        public = _public_part(local_query(namespace, claim_id, claim, at), clearance)
        return public.model_copy(update={"text": claim.text})

    def _examine(self, namespace: str, claim_id: str, claim: Claim, beside: Beside | None) -> Clearance | Withheld:
        if claim.kind != "world":
            return Withheld(reason="it is personal" if claim.kind == "personal" else "it is an opinion")
        rules = self._store.rules(namespace)
        holders = self._store.holders(namespace, claim_id)
        if beside or not holders:
            text, claims = beside or (claim.text, [claim])
            statements = tuple(Statement.model_validate(each, from_attributes=True) for each in claims)
            holders.append(Remembered(text=text, claims=statements))
        if reason := _exclusion(claim, holders, rules):
            return Withheld(reason=reason)

        def mentioning(name: str) -> list[Remembered]:
            return self._store.mentioning(
                namespace, [name_key(name), *([] if is_well_known(name) else short_forms(name))]
            )

        listed = [*self._store.speakers(namespace), *(rule.value for rule in rules if rule.kind == "name")]
        clearance = Clearance(claim, Surroundings(holders, listed, mentioning, self._in_snapshot, self._strict))
        reason = clearance.objection()
        return Withheld(reason=reason) if reason else clearance


def _public_part(whole: Query, clearance: Clearance) -> Query:
    """Built field by field, so that nothing added to a query later leaves by default."""
    entities = tuple(filter(clearance.passes_as_bystander, whole.entities))
    attribute = clearance.wording(whole.attribute)
    return Query(
        namespace=whole.namespace,
        claim_id=whole.claim_id,
        language=whole.language,
        subject=whole.subject,
        subject_hint=clearance.wording(whole.subject_hint),
        attribute=attribute,
        value_kinds=whole.value_kinds,
        value_name=whole.value_name if whole.value_name and clearance.passes(whole.value_name) else None,
        entities=entities,
        nearby=tuple(filter(clearance.passes_as_bystander, whole.nearby)),
        keywords=keywords([clearance.anchor, *entities, attribute]),
        topic=whole.topic,
        volatility=whole.volatility,
        at=whole.at,
        cleared=True,
    )
