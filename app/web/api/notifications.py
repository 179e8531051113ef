"""A trial of the notifications."""

from apiflask import APIBlueprint

from app.domain.errors import InvalidInputError
from app.domain.model import Model
from app.web.access import permit, services
from app.web.api.schemas import Scoped

blueprint = APIBlueprint("notifications", __name__)


class Deliveries(Model):
    results: dict[str, bool]
    """By target, whether it took the message."""


@blueprint.post("/notifications/test")
@blueprint.input(Scoped, arg_name="body")
@blueprint.output(Deliveries)
def trial(body: Scoped) -> Deliveries:
    """Send one fixed message to each of `notify_urls`, and note it in the namespace's ledger."""
    permit("admin", None)
    message = "Nightproof: a trial", "Morning reports and alerts will arrive here."
    if not (delivered := services().notifier.send(*message, body.namespace)):
        advice = "Put Apprise URLs into it, such as ntfy://TOPIC, and restart Nightproof"
        raise InvalidInputError("notify_urls", f"it is not set. {advice}")
    return Deliveries(results=delivered)
