"""Evidence from another time weighs less, the sooner a claim's truth can change."""

from datetime import UTC, date, datetime

from pydantic import ConfigDict, Field

from app.domain.claims import Claim
from app.domain.evidence import Judgement
from app.domain.model import Model


class Decay(Model):
    model_config = ConfigDict(extra="forbid")

    half_life_days: float | None = Field(default=None, gt=0)
    window_days: float | None = Field(default=None, gt=0)
    """Evidence further away than this counts for nothing."""
    undated: float = Field(default=1.0, ge=0, le=1)
    """The share that evidence without a date keeps."""


def _day(moment: datetime) -> date:
    return (moment.astimezone(UTC) if moment.tzinfo else moment).date()


def _days_apart(published: date, claim: Claim, at: datetime) -> int:
    if claim.time is None or claim.tense == "future":
        return abs((published - _day(at)).days)
    # A later source can tell of a stated time as well as a contemporary one; only an earlier one cannot.
    stated = date(min(max(claim.time.year, date.min.year), date.max.year), claim.time.month or 1, 1)
    return max(0, (stated - published).days)


def freshness(judgement: Judgement, claim: Claim, at: datetime, decay: Decay) -> float:
    """The share of its weight that a judgement keeps. It depends on the claim's time, never on today's date."""
    if judgement.ended is not None or (claim.tense == "past" and claim.time is None):
        return 1.0
    published = judgement.evidence.published_at
    if published is None:
        return 1.0 if claim.time is not None and claim.tense == "past" else decay.undated
    days = _days_apart(_day(published), claim, at)
    if decay.window_days is not None and days > decay.window_days:
        return 0.0
    return 1.0 if decay.half_life_days is None else float(0.5 ** (days / decay.half_life_days))
