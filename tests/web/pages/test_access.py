import re
from datetime import timedelta

import pytest

from app.domain.identity import now
from app.web.pages.guard import local_path
from tests.web.pages.visitor import Seen, Visitor

PUBLIC = {"/login", "/assets/x"}


def routes(product, method):
    rules = [rule for rule in product.app.url_map.iter_rules() if rule.endpoint.startswith("pages.")]
    return sorted({re.sub("<[^>]+>", "x", rule.rule) for rule in rules if method in rule.methods} - PUBLIC)


def test_every_page_and_form_needs_a_login(product, stranger):
    token = stranger.token()
    replies = [stranger.http.get(path) for path in routes(product, "GET")]
    replies += [stranger.http.post(path, data={"csrf": token}) for path in routes(product, "POST")]
    assert len(replies) > 20
    assert {(reply.status_code, reply.location.partition("?")[0]) for reply in replies} == {(303, "/login")}


def test_a_wrong_key_is_refused_and_the_right_one_leads_to_the_wanted_page(product, stranger):
    refused = stranger.open("/entities", q="owl").press("Sign in", key="wrong")
    assert (refused.status, "not known" in refused.text) == (401, True)

    reached = refused.press("Sign in", key=f" {product.key}\n")
    assert (reached.path, reached.all("//input[@name='q']/@value")) == ("/entities", ["owl"])


def test_the_cookie_holds_no_key_and_does_not_open_the_api(product, owner):
    cookie = owner.http.get_cookie(product.app.config["SESSION_COOKIE_NAME"])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    with owner.http.session_transaction() as session:
        assert product.key not in str(dict(session))
    assert owner.http.get("/v1/status").status_code == 401


def secrets_of(product, visitor):
    return visitor.http.get_cookie(product.app.config["SESSION_COOKIE_NAME"]).value, visitor.http.root


def holding(product, cookie, root):
    visitor = Visitor(product)
    visitor.http.set_cookie(product.app.config["SESSION_COOKIE_NAME"], cookie)
    visitor.http.root = root
    return visitor


def test_the_cookie_that_other_servers_are_sent_opens_nothing_and_leads_to_no_root(product, owner):
    token = owner.token()
    cookie, root = secrets_of(product, owner)
    other_root = Visitor(product).sign_in(product.key).http.root
    for guess in ("", other_root):
        server = holding(product, cookie, guess)
        replies = [server.http.get(path) for path in routes(product, "GET")]
        replies += [server.http.post(path, data={"csrf": token}) for path in routes(product, "POST")]
        assert {(reply.status_code, reply.location.partition("?")[0]) for reply in replies} == {(303, f"{guess}/login")}
        form = server.http.get("/login")
        assert (form.status_code, root in form.text) == (200, False)
    with owner.http.session_transaction() as session:
        assert root not in str(dict(session))
    assert holding(product, "", root).open("/ledger").path == "/login"
    assert owner.open("/ledger").path == "/ledger"


@pytest.mark.parametrize("ending", ["signing out", "signing in again", "thirty days"])
def test_a_copy_of_a_login_that_has_ended_is_refused_also_after_a_restart(product, owner, monkeypatch, ending):
    copied, elsewhere = secrets_of(product, owner), Visitor(product).sign_in(product.key)
    assert holding(product, *copied).open("/ledger").path == "/ledger"
    if ending == "signing out":
        owner.open("/ledger").press("Sign out")
    elif ending == "signing in again":
        owner.http.get(product.call("POST", "/logins")["path"])
    else:
        monkeypatch.setattr("app.web.pages.logins.now", lambda: now() + timedelta(days=31))
    assert (elsewhere.open("/ledger").path == "/ledger") == (ending != "thirty days")
    product.configure()
    assert holding(product, *copied).open("/ledger").path == "/login"


def test_every_link_and_form_stays_under_the_root(product, owner):
    pages = [owner.open(path) for path in ("/", "/search", "/entities", "/sweeps", "/review")]
    local = [each for page in pages for each in page.all("//@href | //@action | //input[@name='back']/@value")]
    assert {each[: len(owner.http.root)] for each in local if each.startswith("/")} == {owner.http.root}


def test_a_login_outlives_a_restart_but_not_a_new_owners_key(product, owner):
    held = secrets_of(product, owner)

    def reached(**settings):
        product.configure(**settings)
        return holding(product, *held).open("/ledger").path

    assert reached() == "/ledger"
    assert reached(api_key=type(product.services.settings.api_key)("another key")) == "/login"


def test_signing_out_or_revoking_the_key_ends_the_login(product, owner, issue):
    assert owner.open("/").press("Sign out").path == owner.open("/").path == "/login"

    teammate = Visitor(product).sign_in(issue("read"))
    product.call("DELETE", "/keys", name=f"{product.namespace}-read")
    issue("read")
    assert teammate.open("/").path == "/login"


def test_a_link_signs_in_once_with_its_keys_rights(product, issue):
    path = product.call("POST", "/logins", key=issue("read", product.namespace))["path"]
    first, second = Visitor(product), Visitor(product)

    page = Seen(first, first.http.get(path, follow_redirects=True))
    assert (page.path, page.all("//details[@class='menu']/summary")) == ("/", [product.namespace])
    assert first.open("/", namespace="elsewhere").status == 403
    assert "has been used" in Seen(second, second.http.get(path, follow_redirects=True)).text


def test_a_link_expires(product, stranger, monkeypatch):
    path = product.call("POST", "/logins")["path"]
    monkeypatch.setattr("app.web.tickets.now", lambda: now() + timedelta(minutes=11))
    assert "too old" in stranger.http.get(path).text


@pytest.mark.parametrize("given", ["//site.test", "/\\site.test", "https://site.test", "/\t/site.test", "javascript:0"])
def test_a_form_never_leads_to_another_site(given):
    assert (local_path(given), local_path("/review?offset=20#q2")) == (None, "/review?offset=20#q2")


def test_no_form_works_without_its_own_sessions_token(product, owner, stranger):
    for fields in ({}, {"csrf": stranger.token()}, {"csrf": "é"}):
        replies = [owner.http.post(owner.address(path), data=fields) for path in [*routes(product, "POST"), "/login"]]
        assert {(reply.status_code, "out of date" in reply.text) for reply in replies} == {(403, True)}


def test_a_read_key_is_offered_no_change_and_can_make_none(product, issue):
    memory_id = product.add("Owls hoot.", thread="birds")
    reader = Visitor(product).sign_in(issue("read", product.namespace))
    adding = ("/add", "/check", "/import", "/documents")
    for path in ("/", "/sweeps", "/review", f"/memories/{memory_id}", "/source", *adding, "/privacy", "/names/decided"):
        assert reader.open(path, id="conversation:birds").all("//main//form") == []

    forms = set(routes(product, "POST")) - {"/logout"}
    replies = [reader.http.post(reader.address(path), data={"csrf": reader.token()}) for path in forms]
    assert {(reply.status_code, "needs a key with the role" in reply.text) for reply in replies} == {(403, True)}


def test_only_an_admin_weighs_a_source(product, issue):
    product.add("Owls hoot.", thread="birds")
    writer = Visitor(product).sign_in(issue("write", product.namespace))
    fields = {"csrf": writer.token(), "trust": 0, "confirmed": "true"}
    assert writer.http.post(writer.address("/source", id="conversation:birds"), data=fields).status_code == 403


def test_erasing_in_bulk_consent_and_the_machines_folders_need_more_than_a_writer(product, issue, tmp_path):
    def allowed(key):
        visitor = Visitor(product).sign_in(key)
        paths = ("/source/forget", "/forget", "/names/decided", "/privacy/withdraw", "/import/folder", "/import/again")
        fields = {"csrf": visitor.token(), "path": str(tmp_path)}
        return [path for path in paths if visitor.http.post(visitor.address(path), data=fields).status_code != 403]

    of_all = product.call("POST", "/keys", name=f"{product.namespace}-all", role="admin", namespace=...)["key"]
    assert allowed(issue("write")) == []
    assert allowed(issue("admin", product.namespace)) == ["/source/forget", "/forget", "/names/decided"]
    assert allowed(of_all) == ["/source/forget", "/forget", "/names/decided", "/privacy/withdraw"]


def test_a_key_sees_its_own_namespaces_alone(product, issue):
    memory_id, other = product.add("Owls hoot."), f"{product.namespace} & 家"
    outsider = Visitor(product).sign_in(issue("admin", other))

    assert {outsider.http.get(outsider.address(path)).status_code for path in routes(product, "GET")} == {403}
    assert outsider.open(f"/memories/{memory_id}", namespace=other).status == 404
    start = Seen(outsider, outsider.http.get("/"))
    assert start.follow("Search").all("//details[@class='menu']//li") == [other]


def test_every_reply_forbids_inline_and_outside_code(product, owner, stranger):
    replies = [owner.http.get(owner.address(path)) for path in routes(product, "GET")]
    replies += [stranger.http.get(path, headers={"Accept": "text/html"}) for path in ("/login", "/", "/no/such/page")]
    [policy] = {reply.headers["Content-Security-Policy"] for reply in replies}
    sources = {word for directive in policy.split("; ") for word in directive.split()[1:]}
    assert (policy.startswith("default-src 'none'"), sources) == (True, {"'none'", "'self'", "'script'"})
