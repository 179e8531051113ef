"""Crontab lines as cron reads them."""

import re
from datetime import datetime, timedelta, tzinfo

from apscheduler.triggers.cron import CronTrigger

_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NUMBERED = re.compile(r"(?:([0-7])(?:-([0-7]))?|\*)(?:/([1-7]))?")


def _named(days: str) -> str:
    if not (numbered := _NUMBERED.fullmatch(days)):
        return days
    first, last, step = numbered.groups()
    end = last or (first if first and not step else 6)
    return ",".join(_DAYS[int(first or 0) : int(end) + 1 : int(step or 1)])


def trigger(line: str, zone: tzinfo | None = None) -> CronTrigger:
    """APScheduler numbers the days from Monday and cron from Sunday, so they are named here."""
    *times, days = line.split() or [""]
    return CronTrigger.from_crontab(" ".join([*times, ",".join(map(_named, days.split(",")))]), zone)


def next_run(line: str, zone: tzinfo, after: datetime) -> datetime | None:
    moment: datetime | None = trigger(line, zone).get_next_fire_time(None, after + timedelta(seconds=1))
    return moment


def latest_run(line: str, zone: tzinfo, after: datetime, until: datetime) -> datetime | None:
    """The last of the runs that fell due in between: after downtime, one makes up for all."""
    latest = None
    while (due := next_run(line, zone, after)) and due.timestamp() <= until.timestamp():
        latest, after = due, due.astimezone(until.tzinfo)
    return latest
