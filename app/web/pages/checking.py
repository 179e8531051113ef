"""Checking a pasted text, without storing it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from app.domain.limits import MEMORY_CHARACTERS, Text
from app.domain.model import Model
from app.sweep.spot_check import CheckResult
from app.web.access import permit, services
from app.web.pages import scope
from app.web.pages.forms import form_of, given
from app.web.pages.inner_client import InnerClient
from app.web.pages.jobs import Job
from app.web.pages.work import begin

blueprint = Blueprint("checking", __name__)


class Pasted(Model):
    text: Text


@blueprint.get("/check")
def form() -> str:
    return render_template("add_check.html")


@blueprint.post("/check")
@form_of("pages.checking.form")
def check() -> ResponseReturnValue:
    permit("write", scope.current())
    client = InnerClient.of_visitor()
    text = services().masker.text(given(Pasted, request.form).text)[0][:MEMORY_CHARACTERS]

    def work(job: Job) -> CheckResult:
        job.step = "Looking for evidence. The first check after a rest is slower, as it loads the models"
        return CheckResult.model_validate(client.request("POST", "/v1/check", body={"text": text}))

    return begin("check", "Checking your text", "pages.checking.form", work, {"text": text})
