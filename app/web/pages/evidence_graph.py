"""A memory's evidence graph: sources, what they say, the claims, the memory and its entities, and other memories."""

from flask import url_for

from app.domain.memories import Memory
from app.memory.explain import ClaimExplanation, Reason
from app.web.pages.filters import VERDICTS, figure
from app.web.pages.guard import is_linkable
from app.web.pages.layout import Drawing, Edge, Node
from app.web.pages.memory_view import MemoryView
from app.web.pages.wording import source_name

_SOURCES, _WITNESSES, _CLAIMS, _MEMORY, _BEYOND = range(5)
_MOST_CLAIMS, _MOST_WITNESSES, _MOST_RELATIVES = 8, 6, 8


def draw(view: MemoryView) -> Drawing:
    drawing, memory = Drawing(), view.memory
    standing = f"{VERDICTS[memory.verdict]}, {figure(memory.confidence)}, at first {figure(memory.prior)}"
    centre = drawing.add(Node("memory", _MEMORY, "memory", "This memory", memory.text, detail=standing))
    weakest = sorted(view.claims, key=lambda claim: claim.confidence)[:_MOST_CLAIMS]
    for claim in (each for each in view.claims if each in weakest):
        drawing.join(Edge(_claim(drawing, view, claim), centre))
    for source_id in view.relatives.sources:
        name = view.source_names.get(source_id, source_id)
        told = Node(f"origin {source_id}", _BEYOND, "source", "Came from", name, _source_page(source_id))
        drawing.join(Edge(centre, drawing.add(told)))
    for each in view.kin[:_MOST_RELATIVES]:
        other = Node(each.memory.id, _BEYOND, "relative", each.relation, each.memory.text, _memory_page(each.memory))
        drawing.join(Edge(centre, drawing.add(other)))
    drawing.left_out += len(view.claims) - len(weakest) + len(view.kin[_MOST_RELATIVES:])
    drawing.arrange(_CLAIMS)
    return drawing


def _claim(drawing: Drawing, view: MemoryView, claim: ClaimExplanation) -> Node:
    heading = f"Claim · {figure(claim.confidence)}"
    detail = f"{VERDICTS[claim.verdict]}, at first {figure(claim.prior)}"
    kind = f"claim {claim.verdict}"
    node = drawing.add(Node(claim.id, _CLAIMS, kind, heading, claim.claim.text, f"#claim-{claim.id}", detail))
    spoken = [reason for reason in claim.reasons if reason.judgement or reason.other_claim]
    for reason in sorted(spoken, key=lambda reason: -abs(reason.effect.log_odds))[:_MOST_WITNESSES]:
        effect = reason.effect
        moved = f"{effect.after - effect.before:+.2f}".replace("-", "−") if effect.log_odds else "0"
        width = 1.25 + min(abs(effect.log_odds), 4) * 0.8
        drawing.join(Edge(_witness(drawing, view, reason), node, effect.stance, moved, width))
    drawing.left_out += len(spoken[_MOST_WITNESSES:])
    for entity in view.entities.get(claim.id, []):
        page = url_for("pages.entities.show", entity_id=entity.id)
        named = Node(entity.id, _MEMORY, "entity", "Entity", entity.name, page, ", ".join(entity.aliases))
        drawing.join(Edge(node, drawing.add(named), "mention"))
    return node


def _witness(drawing: Drawing, view: MemoryView, reason: Reason) -> Node:
    id_ = f"witness {reason.effect.id}"
    if reason.judgement is None:
        holder = view.holders.get(reason.effect.id)
        page = _memory_page(holder) if holder else None
        return drawing.add(Node(id_, _WITNESSES, "relative", "Another claim", reason.other_claim or "", page))
    evidence = reason.judgement.evidence
    link = evidence.url if is_linkable(evidence.url) else None
    node = drawing.add(Node(id_, _WITNESSES, "evidence", "Evidence", evidence.quote, link, evidence.title or ""))
    name = source_name(view.source_names.get(evidence.source, evidence.source), evidence.source)
    source = Node(f"source {evidence.source}", _SOURCES, "source", "Source", name, _source_page(evidence.source))
    drawing.join(Edge(drawing.add(source), node))
    return node


def _memory_page(memory: Memory) -> str:
    return url_for("pages.memory.show", memory_id=memory.id)


def _source_page(source_id: str) -> str:
    return url_for("pages.sources.show", id=source_id)
