"""Any sequence of changes, against a small model of which facts must be in recall and which must not."""

import uuid
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

WORDINGS = {
    "launch": ("The Lark launch is on {}.", "The Lark launch takes place on {}."),
    "budget": ("The Wren budget is {} euros.", "The budget of Wren is {} euros."),
    "apple": ("Apple was founded in {}.",),
}
VALUES = {"launch": ("3 March", "9 April", "12 May"), "budget": ("40,000", "55,000"), "apple": ("1985", "1976")}
TOPIC = {value: topic for topic, values in VALUES.items() for value in values}
FACTS = st.lists(
    st.sampled_from([value for value in TOPIC if value != "1976"]), min_size=1, max_size=2, unique_by=TOPIC.get
)
PICK = st.integers(0, 99)


def worded(values, wording=0):
    return " ".join(WORDINGS[TOPIC[each]][wording % len(WORDINGS[TOPIC[each]])].format(each) for each in values)


def values_in(text):
    return {value for value in TOPIC if value in text}


@dataclass(frozen=True)
class Seen:
    """A memory, by the values that it says and those of them that recall gives."""

    said: frozenset
    current: frozenset
    speaker: str
    withdrawn: bool


class Memory(RuleBasedStateMachine):
    """The model is what a step may take out of recall, and what it must."""

    product = None

    def __init__(self):
        super().__init__()
        self.product.namespace = f"test-{uuid.uuid4().hex[:12]}"
        self.clock = datetime(2025, 1, 1, tzinfo=UTC)
        self.seen, self.last = {}, None

    def look(self):
        self.product.analyse()
        listed = self.product.call("GET", "/memories", limit=1000, status="active,flagged,superseded,retracted")
        return {
            each["id"]: Seen(
                frozenset(values_in(each["text"])),
                frozenset(
                    values_in(each["current_text"] or each["text"]) if each["status"] in ("active", "flagged") else ()
                ),
                each["speaker"],
                each["withdrawn"] or bool(each["rewritten_as"]),
            )
            for each in reversed(listed["results"])
        }

    def stepped(self, may_leave=(), touched=None, undoable=None):
        """`may_leave` are the values that the step puts in question, and `touched` a memory that it may empty."""
        before, self.seen = self.seen, self.look()
        for id_ in before.keys() - {touched}:
            if id_ in self.seen and not self.seen[id_].withdrawn:
                assert before[id_].current - self.seen[id_].current <= set(may_leave)
            else:
                assert before[id_].current - set(may_leave) <= self.recalled()
        self.last = undoable and (undoable, before)

    def recalled(self):
        return {value for each in self.seen.values() for value in each.current}

    def pick(self, number, in_force=True):
        ids = [id_ for id_, each in self.seen.items() if each.current or not in_force]
        return ids[number % len(ids)]

    def rivals(self, values):
        """What saying these values may replace, or what comes back when they go."""
        return {other for value in values for other in VALUES[TOPIC[value]]}

    def revision(self, change_id):
        query = "MATCH (r:Revision {namespace: $namespace, change_id: $id}) RETURN r.id AS id LIMIT 1"
        return self.product.cypher(query, id=change_id)[0]["id"]

    def tell(self, values, speaker, wording):
        self.clock += timedelta(days=1)
        told = {"text": worded(values, wording), "speaker": speaker, "at": self.clock.isoformat()}
        id_ = self.product.call("POST", "/memories", **told)["id"]
        self.stepped(self.rivals(values) - set(values))
        assert self.seen[id_].current == set(values)

    @initialize(values=FACTS)
    def begin(self, values):
        self.tell(values, "Maren", 0)

    @rule(values=FACTS, speaker=st.sampled_from(["Maren", "Maren", "Jakob"]))
    def add(self, values, speaker):
        self.tell(values, speaker, 0)

    @precondition(lambda self: self.recalled())
    @rule(number=PICK)
    def paraphrase(self, number):
        original = self.seen[self.pick(number)]
        self.tell(sorted(original.current), original.speaker, 1)

    @precondition(lambda self: self.recalled())
    @rule(number=PICK, values=FACTS)
    def edit(self, number, values):
        id_ = self.pick(number)
        changed = self.seen[id_].said ^ set(values)
        version = self.product.memory(id_)["version"]
        if self.product.call("PATCH", f"/memories/{id_}", text=worded(values))["version"] > version:
            edited = [each for each in self.product.history(id_) if each["kind"] == "edited"][-1]
            self.stepped(self.rivals(changed), id_, edited["id"])

    @precondition(lambda self: self.product.questions())
    @rule(number=PICK, answer=st.sampled_from(["later", "older", "confirm", "ignore"]))
    def answer(self, number, answer):
        questions = sorted(self.product.questions(), key=lambda each: each["created_at"])
        question = questions[number % len(questions)]
        sides = [values_in(" ".join(question[name])) for name in ("claims", "other_claims")]
        fields = {"ruling": answer if answer in ("confirm", "ignore") else "accept"}
        if answer == "older" and question["other_id"]:
            fields["keep"] = question["memory_id"]
        ruled = self.product.call("POST", f"/reviews/{question['id']}", **fields)
        lost = set() if fields["ruling"] != "accept" else sides["keep" in fields] if question["other_id"] else {"1985"}
        self.stepped(lost, undoable=self.revision(ruled["change_id"]))
        assert not lost & self.seen[question["other_id"] if "keep" in fields else question["memory_id"]].current

    @precondition(lambda self: self.recalled())
    @rule(number=PICK)
    def retract(self, number):
        id_ = self.pick(number)
        values = self.seen[id_].current
        change_id = self.product.call("POST", f"/memories/{id_}/retract")["change_id"]
        self.stepped(values, id_, self.revision(change_id))
        assert not self.seen[id_].current

    @precondition(lambda self: self.seen)
    @rule(number=PICK)
    def forget(self, number):
        for id_ in self.product.call("DELETE", f"/memories/{self.pick(number, in_force=False)}")["memory_ids"]:
            del self.seen[id_]
        self.stepped()

    @rule()
    def sweep(self):
        self.product.sweep()
        self.stepped()

    @precondition(lambda self: self.last)
    @rule()
    def undo_the_last_step(self):
        (revision_id, earlier), now = self.last, self.seen
        reply = self.product.request("POST", f"/revisions/{revision_id}/undo")
        self.seen, self.last = self.look(), None
        expected = now if reply.status_code == 409 else earlier
        added = {
            id_: replace(each, current=frozenset(), withdrawn=True) for id_, each in now.items() if id_ not in expected
        }
        assert self.seen == expected | added

    @precondition(lambda self: self.seen)
    @rule(number=PICK)
    def undo_a_replacement(self, number):
        history = [each for id_ in self.seen for each in self.product.history(id_)]
        made = [each for each in history if each["cause"].startswith("A later") and each["kind"] == "superseded"]
        if made:
            revision = made[number % len(made)]
            before = self.seen
            refused = self.product.request("POST", f"/revisions/{revision['id']}/undo").status_code == 409
            self.stepped()
            assert not refused or self.seen == before

    @invariant()
    def no_wording_of_a_replaced_claim_is_current(self):
        query = """MATCH (c:Claim {namespace: $namespace})-[:DERIVED_FROM]->(m:Memory)
                   RETURN m.id AS id, c.text AS text, c.status = 'active' AS in_force"""
        for row in self.product.cypher(query):
            seen = self.seen[row["id"]]
            assert (values_in(row["text"]) <= seen.current) == (row["in_force"] and not seen.withdrawn)

    @invariant()
    def search_gives_just_what_is_current(self):
        found = self.product.call("POST", "/search", query="Lark launch, Wren budget, Apple", limit=100)["results"]
        assert values_in(" ".join(each["text"] for each in found)) == self.recalled()

    @invariant()
    def what_is_flagged_has_a_question(self):
        flagged = self.product.call("GET", "/memories", status="flagged")["results"]
        assert bool(flagged) == bool(self.product.questions())


def test_no_step_loses_an_undisputed_fact_or_keeps_a_replaced_one(product):
    Memory.product = product
    quick = settings(max_examples=4, stateful_step_count=12, phases=[Phase.generate])
    run_state_machine_as_test(Memory, settings=quick)
