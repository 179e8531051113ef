"""The user's privacy rules, and what the gate reads of a namespace."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self, get_args

from pydantic import ConfigDict, Field, Json, model_validator

from app.domain.claims import Span, Topic
from app.domain.context import Context
from app.domain.errors import NotFoundError
from app.domain.identity import digest
from app.domain.model import Model
from app.domain.text.terms import terms
from app.store.fulltext import scope
from app.store.graph import Queries, Row

_MOST_MENTIONS = 200
RuleKind = Literal["name", "memory", "thread", "tag", "topic", "namespace"]
Decision = Literal["approved", "refused"]
"""On exactly one name that waited."""


class NewRule(Model):
    model_config = ConfigDict(extra="forbid")

    kind: RuleKind
    """`name` keeps a name at home. The others switch checking off."""
    value: str = Field(default="", max_length=200)
    """The name, memory id, thread, tag or topic. Empty for `namespace`."""

    @model_validator(mode="after")
    def _value_fits_kind(self) -> Self:
        if (self.kind == "namespace") == bool(self.value.strip()):
            raise ValueError(f"value must {'' if self.kind == 'namespace' else 'not '}be empty for a {self.kind} rule")
        if self.kind == "topic" and self.value not in get_args(Topic):
            raise ValueError(f"value must be one of {', '.join(get_args(Topic))}")
        return self


class Rule(Model):
    id: str
    kind: RuleKind | Decision
    value: str


class HeldName(Model):
    """A name that would leave with a claim if the user approved it."""

    name: str
    own: bool
    """It is on the list of public names, but here it seems to mean someone or something of the user's own."""


class Wait(HeldName):
    claim_id: str
    text: str
    memory_id: str


class Remembered(Model):
    """A memory, as far as it bears on privacy."""

    id: str = ""
    text: str
    context: Json[Context] | None = None
    span: Span | None = None
    """Where the claim in question stands in it."""
    thread: str | None = None
    tags: tuple[str, ...] = ()
    check: bool = True


class PrivacyStore:
    def __init__(self, graph: Queries) -> None:
        self._graph = graph
        self._speakers: dict[str, tuple[list[Row], list[str]]] = {}

    def rules(self, namespace: str) -> list[Rule]:
        return [Rule.model_validate(row["rule"]) for row in self._graph.read("privacy.rules", namespace=namespace)]

    def add_rule(self, namespace: str, rule: NewRule) -> Rule:
        id_ = digest(rule.kind, rule.value)[:12]
        rows = self._graph.write("privacy.add_rule", namespace=namespace, id=id_, kind=rule.kind, value=rule.value)
        return Rule.model_validate(rows[0]["rule"])

    def remove_rule(self, namespace: str, rule_id: str) -> Rule:
        """Excluded claims become due again, and the next sweep finds which of them are now open."""
        for row in self._graph.write("privacy.remove_rule", namespace=namespace, id=rule_id):
            self._graph.write("privacy.reopen_excluded", namespace=namespace)
            return Rule.model_validate(row["removed"])
        raise NotFoundError(f"There is no privacy rule {rule_id!r} here. `nightproof privacy` lists them.")

    def decide(self, namespace: str, rules: Iterable[Rule]) -> None:
        self._graph.write("privacy.decide", namespace=namespace, rows=[rule.model_dump() for rule in rules])

    def mark_waiting(self, namespace: str, held: Mapping[str, Sequence[HeldName]]) -> None:
        """By the claim's id. They are kept on the claim, and so are forgotten with it."""
        rows = [
            {"id": id_, "names": [each.name for each in names], "own": [each.name for each in names if each.own]}
            for id_, names in held.items()
        ]
        self._graph.write("privacy.mark_waiting", namespace=namespace, rows=rows)

    def waits(self, namespace: str) -> list[Wait]:
        return [Wait.model_validate(row) for row in self._graph.read("privacy.waiting", namespace=namespace)]

    def reopen(self, namespace: str, waits: Iterable[Wait]) -> None:
        self._graph.write("privacy.reopen", namespace=namespace, ids=list({wait.claim_id for wait in waits}))

    def speakers(self, namespace: str) -> list[str]:
        """Finding them reads every turn, so it is done again only after a write."""
        stamp, known = self._graph.read("privacy.stamp", namespace=namespace), self._speakers.get(namespace)
        if known is None or known[0] != stamp:
            rows = self._graph.read("privacy.speakers", namespace=namespace)
            known = self._speakers[namespace] = stamp, [row["speaker"] for row in rows]
        return known[1]

    def holders(self, namespace: str, claim_id: str) -> list[Remembered]:
        rows = self._graph.read("privacy.holders", namespace=namespace, claim_id=claim_id)
        return [Remembered.model_validate(row["memory"]) for row in rows]

    def mentioning(self, namespace: str, names: Iterable[str]) -> list[Remembered]:
        """The user's own memories, in force or not, with all the words of any of the names. Personal ones first."""
        groups = [" ".join(f'+"{term}"' for term in dict.fromkeys(terms(name))) for name in names]
        wanted = " ".join(f"({group})" for group in groups if group)
        if not wanted:
            return []
        lucene = f"+scope:{scope(namespace)} +terms:({wanted})"
        rows = self._graph.read("privacy.mentioning", namespace=namespace, lucene=lucene, limit=_MOST_MENTIONS)
        return [Remembered.model_validate(row["memory"]) for row in rows]
