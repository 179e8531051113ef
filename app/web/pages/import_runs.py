"""An import as a job runs it: the steps of `nightproof import`, and an outcome that is fit to show."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from app.domain.errors import InvalidInputError
from app.domain.imports import DateOrder, Imported
from app.domain.limits import Label
from app.domain.memories import GivenOrigin
from app.domain.model import Model
from app.importers.formats import is_notes, read_file
from app.importers.reading import Remark, Remarks
from app.importers.sending import Outcome, Sender
from app.store.documents import Mask
from app.web.pages import uploads
from app.web.pages.jobs import Job
from app.web.pages.wording import sentence

_MOST_REMARKS = 50


class Options(Model):
    origin: GivenOrigin | None = None
    speaker: Label | None = None
    encoding: Label | None = None
    dates: DateOrder | None = None


def import_path(sender: Sender, path: Path, options: Options, **of_notes: Any) -> Outcome:
    if is_notes(path):
        return sender.notes(path, **options.model_dump(exclude_none=True), **of_notes)
    reading = read_file(path, options.encoding or "utf-8-sig", options.dates)
    defaults = options.model_dump(include={"origin", "speaker"}, exclude_none=True)
    return sender.memories(reading, into_one=True, **defaults)


def _include(whole: Outcome, part: Outcome, file: str) -> None:
    for kind in ("ignored", "failed", "warnings"):
        getattr(whole.remarks, kind).extend(
            Remark(where if where.startswith(file) else f"{file}, {where}", reason)
            for where, reason in getattr(part.remarks, kind)
        )
    whole.notes += part.notes
    for namespace, counts in part.memories.items():
        whole.memories[namespace] = whole.memories.get(namespace, Imported()) + counts


def import_uploads(sender: Sender, received: uploads.Uploads, options: Options, job: Job) -> Outcome:
    whole = Outcome(Remarks())
    sender = replace(sender, linked=False)
    with received.used_up():
        if len(received.files) == 1:
            sender, files = replace(sender, track=job.track), iter(received.files)
        else:
            files = job.track(received.files, "Importing the files")
        for file in files:
            try:
                _include(whole, import_path(sender, file, options, name=f"Uploads/{file.name}"), file.name)
            except InvalidInputError as error:
                whole.remarks.failed.append(Remark(file.name, error.problem))
    return whole


def as_shown(outcome: Outcome, field: str, mask: Mask) -> Outcome:
    """An import that read nothing is an error in the form's `field`."""
    remarks = outcome.remarks
    failed, warnings, ignored = (_shown(each, mask) for each in (remarks.failed, remarks.warnings, remarks.ignored))
    if failed and not any(counts != Imported() for counts in outcome.memories.values()):
        raise InvalidInputError(field, " ".join(f"{where}: {sentence(why)}" for where, why in failed[:5]))
    return replace(outcome, remarks=Remarks(ignored, failed, warnings))


def _shown(remarks: list[Remark], mask: Mask) -> list[Remark]:
    """A remark can quote a cell or a file's name."""
    masked = [Remark(mask(where)[0], mask(reason)[0]) for where, reason in remarks[:_MOST_REMARKS]]
    more = len(remarks) - len(masked)
    return masked + ([Remark(f"{more:,} more", "they are not listed here")] if more else [])
