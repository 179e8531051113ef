"""Signing in and out."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.web.access import grant_for
from app.web.pages.guard import local_path
from app.web.pages.signing_in import sign_in, sign_out, signed_in
from app.web.tickets import tickets

blueprint = Blueprint("login", __name__)


def _onwards(root: str) -> ResponseReturnValue:
    start = url_for("pages.report.latest", namespace=request.args.get("namespace")).removeprefix(request.script_root)
    return redirect(root + (local_path(request.args.get("next")) or start), 303)


@blueprint.get("/login")
def form() -> ResponseReturnValue:
    ticket = request.args.get("ticket")
    if ticket and request.method == "GET" and (grant := tickets().redeem(ticket)):
        return _onwards(sign_in(grant))
    if signed_in():
        return _onwards(request.script_root)
    problem = "This link has been used, or is too old. Run `nightproof open` for a new one." if ticket else None
    return render_template("login.html", problem=problem)


@blueprint.post("/login")
def submit() -> ResponseReturnValue:
    grant = grant_for(request.form.get("key", "").strip())
    if grant is None:
        return render_template("login.html", problem="That key is not known here. It may have been revoked."), 401
    return _onwards(sign_in(grant))


@blueprint.post("/logout")
def leave() -> ResponseReturnValue:
    sign_out()
    return redirect(url_for(".form"), 303)
