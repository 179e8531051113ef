"""How the templates write verdicts, numbers, dates and messages."""

import shlex
from collections.abc import Sequence
from datetime import datetime

from flask import Blueprint
from markupsafe import Markup, escape

from app.domain.identity import caption
from app.domain.memories import in_utc
from app.domain.text.diffs import Piece, diff
from app.web.access import services
from app.web.pages.paging import here_with
from app.web.pages.wording import plainly, sentence, source_name

VERDICTS = {
    "verified": "Verified",
    "partly_verified": "Partly verified",
    "doubted": "Doubted",
    "conflicting": "Conflicting",
    "inconclusive": "Inconclusive",
    "unchecked": "Unchecked",
    "not_checkable": "Not checkable",
}
ORIGINS = {"user": "a user", "external": "an outside source", "ai": "an assistant", "corrected": "a correction"}


def _local(moment: datetime) -> datetime:
    zone = services().settings.timezone
    return in_utc(moment, zone).astimezone(zone)


def day(moment: datetime) -> str:
    local = _local(moment)
    return f"{local.day} {local:%b} {local.year}"


def when(moment: datetime) -> str:
    return f"{day(moment)}, {_local(moment):%H:%M}"


def published(moment: datetime) -> str:
    """As the source gave it: most give a day with no zone, which a conversion would shift."""
    return f"{moment.day} {moment:%b} {moment.year}"


def figure(value: float) -> str:
    return f"{value:.2f}"


def percent(share: float) -> str:
    """For a position in a drawing."""
    return f"{100 * share:.2f}%"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 120 else f"{seconds / 60:,.0f} min"


def in_runs(pieces: Sequence[Piece]) -> list[Piece]:
    """Changes that only a space parts are one change: a whole name gives way to a whole name."""
    runs: list[Piece] = []
    removed = added = ""
    for at, piece in enumerate([*pieces, Piece(state="kept", text="")]):
        if piece.state != "kept" or (piece.text.isspace() and 0 < at < len(pieces) - 1):
            removed += "" if piece.state == "added" else piece.text
            added += "" if piece.state == "removed" else piece.text
        else:
            runs += [Piece(state="removed", text=removed), Piece(state="added", text=added), piece]
            removed = added = ""
    return [run for run in runs if run.text]


def with_code(message: str) -> Markup:
    """The product's messages put commands between backticks."""
    parts = plainly(message).split("`")
    return Markup().join(Markup("<code>%s</code>") % part if at % 2 else escape(part) for at, part in enumerate(parts))


def register(pages: Blueprint) -> None:
    for function in (day, when, published, figure, percent, counted, duration, in_runs, with_code, caption):
        pages.add_app_template_filter(function)
    for wording in (plainly, sentence, source_name):
        pages.add_app_template_filter(wording)
    pages.add_app_template_filter(shlex.quote, "shell_word")
    pages.add_app_template_global(diff)
    pages.add_app_template_global(lambda: services().parameters, "parameters")
    pages.add_app_template_global(here_with)
    pages.record_once(lambda state: state.app.jinja_env.globals.update(VERDICTS=VERDICTS, ORIGINS=ORIGINS))
