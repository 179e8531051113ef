"""Short ways to build what confidence is computed from."""

from datetime import UTC, datetime
from itertools import count

from app.domain.claims import Claim
from app.domain.confidence import belief
from app.domain.confidence.reputation import source_of
from app.domain.evidence import Evidence, Judgement

AT = datetime(2026, 3, 1, tzinfo=UTC)
_numbers = count()


def said(site, stance="supports", score=0.97, judge="nli", reliability=None, ended=None, **evidence):
    number = next(_numbers)
    url = None if site.startswith("document:") else f"https://{site}/page{number}"
    fields = {"quote": f"Quote {number}.", "url": url, "source": source_of(url) if url else site, "retriever": "search"}
    judgement = Judgement(evidence=Evidence(**fields | evidence), stance=stance, judge=judge, score=score, ended=ended)
    return belief.EvidenceLink(id=f"t{number}", judgement=judgement, reliability=reliability)


def basis(*evidence_links, prior=0.5, claim=None, **fields):
    stated = Claim(text="The harbour bridge opened in 1932.", **claim or {})
    return belief.Basis(claim=stated, at=AT, prior=prior, evidence_links=evidence_links, **fields)
