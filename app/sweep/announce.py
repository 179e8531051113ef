"""Brings a sweep's report to the user, where it has something to say."""

from app.domain.errors import InvalidInputError
from app.domain.sweeps import Sweep
from app.memory.beliefs import Beliefs
from app.settings import Settings
from app.store import sweeps
from app.store.graph import Queries
from app.sweep.digest import MESSAGE, NOTE, digest, has_news
from app.sweep.notify import Notifier
from app.sweep.report import report

# A report that lands in an imported vault must not be read back as memories.
_FRONT_MATTER = "---\nnightproof: false\n---\n\n"


def announce(graph: Queries, beliefs: Beliefs, notifier: Notifier, settings: Settings, sweep: Sweep) -> None:
    if not (settings.notify_urls or settings.report_folder):
        return
    morning = report(graph, beliefs, sweep, settings.questions_per_morning)
    earlier = (each for each in sweeps.recent(graph, sweep.namespace, 2, state="completed") if each.id != sweep.id)
    if not has_news(morning, next((each.finished_at for each in earlier), None)):
        return
    title = f"Morning report for {' '.join(sweep.namespace.split())}"
    try:
        notifier.send(f"Nightproof: {MESSAGE.text(title)}", digest(morning, MESSAGE), sweep.namespace)
    except InvalidInputError as error:
        notifier.alert("The morning report was not sent", str(error))
    if folder := settings.report_folder and settings.report_folder.expanduser():
        note = folder / f"Nightproof {sweep.created_at.astimezone(settings.timezone):%Y-%m-%d} {sweep.id[:6]}.md"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            note.write_text(f"{_FRONT_MATTER}# {NOTE.text(title)}\n\n{digest(morning, NOTE)}", "utf-8")
        except OSError as error:
            notifier.alert("The morning report was not written", f"{folder}: {error.strerror}. See `report_folder`.")
