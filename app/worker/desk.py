"""What the worker answers on its loopback port. Only the API calls it, with the owner's key."""

import secrets

from flask import Flask, abort, request

from app.domain.errors import NightproofError
from app.sweep.preview import SweepRequest, preview
from app.sweep.spot_check import CheckRequest, spot_check
from app.worker.loops import Loops


def create_desk(loops: Loops) -> Flask:
    desk = Flask(__name__)
    services, activity = loops.services, loops.activity

    @desk.before_request
    def authenticate() -> None:
        given = request.headers.get("Authorization", "")
        if not secrets.compare_digest(given.encode(), f"Bearer {services.worker.key}".encode()):
            abort(401)

    @desk.errorhandler(NightproofError)
    def explain(error: NightproofError) -> tuple[str, int]:
        return str(error), 503

    @desk.post("/health")
    def health() -> tuple[str, int]:
        if activity.is_stalled():
            return "The worker has been stuck in one step for a quarter of an hour. `up` restarts it.", 503
        return "", 200

    @desk.post("/check")
    def check() -> str:
        asked = CheckRequest.model_validate_json(request.get_data())
        with activity.turn():
            activity.worked()
            gatherer, extract = services.gatherer(), services.extractor.extract
            return spot_check(services.graph, gatherer, extract, services.settings.timezone, asked).model_dump_json()

    @desk.post("/preview")
    def dry_run() -> str:
        asked = SweepRequest.model_validate_json(request.get_data())
        with activity.turn():
            activity.worked()
            return preview(services.graph, services.outreach(), asked).model_dump_json()

    return desk
