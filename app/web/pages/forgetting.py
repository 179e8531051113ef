"""Forgetting for good. Each kind first shows what would go, and goes no further than that."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import InvalidInputError
from app.memory.forget import Forgotten
from app.memory.ripples import StalePreviewError
from app.store import sources, status
from app.web.access import permit, services
from app.web.pages import scope
from app.web.pages.filters import counted
from app.web.pages.forms import form_of, given
from app.web.pages.notices import done
from app.web.pages.sources import OneSource
from app.web.pages.work import begin, jobs

blueprint = Blueprint("forgetting", __name__)
_SHOWN = 200


def _confirm_or_erase(
    erase: Callable[..., Forgotten], back: str, then: str, source: sources.CountedSource | None = None
) -> ResponseReturnValue:
    previewed = request.form.get("as_previewed")
    if previewed:
        with suppress(StalePreviewError):
            count = len(erase(as_previewed=previewed).memory_ids)
            jobs().drop_results(scope.current())
            return done(f"Forgot {'the source and ' if source else ''}{counted(count, 'memory', 'memories')}.", then)
    going = erase(dry_run=True)
    shown = scope.stored(list(going.memory_ids[:_SHOWN]))
    page = render_template("forget.html", going=going, shown=shown, source=source, back=back, stale=bool(previewed))
    return page, 409 if previewed else 200


@blueprint.post("/memories/<memory_id>/forget")
def memory(memory_id: str) -> ResponseReturnValue:
    namespace = scope.current()
    erase = partial(services().eraser.memory, namespace, memory_id, permit("write", namespace))
    return _confirm_or_erase(erase, url_for("pages.memory.show", memory_id=memory_id), url_for("pages.search.results"))


@blueprint.post("/source/forget")
def source() -> ResponseReturnValue:
    namespace = scope.current()
    author = permit("admin", namespace)
    found = sources.get(services().graph, namespace, given(OneSource, request.args).id)
    erase = partial(services().eraser.source, namespace, found.id, author)
    return _confirm_or_erase(erase, url_for("pages.sources.show", id=found.id), url_for("pages.sources.index"), found)


@blueprint.get("/forget")
def form() -> str:
    permit("admin", scope.current())
    return render_template("forget_all.html", counts=status.counts(services().graph, scope.current()))


@blueprint.post("/forget")
@form_of("pages.forgetting.form")
def everything() -> ResponseReturnValue:
    namespace, eraser, kept = scope.current(), services().eraser, jobs()
    permit("admin", namespace)
    if request.form.get("name", "").strip() != namespace.strip():
        raise InvalidInputError("name", "That is not this namespace’s name, so nothing was forgotten.")
    if kept.is_busy(namespace):
        raise InvalidInputError("form", "An import or other work is under way here. Wait until it has ended.")
    kept.drop_results(namespace)
    return begin("forget", "Forgetting", "pages.forgetting.form", lambda job: eraser.namespace(namespace))
