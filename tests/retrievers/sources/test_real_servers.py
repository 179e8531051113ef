"""Debian's MediaWiki and Virtuoso, on loopback. `scripts/install_test_servers.sh` installs them."""

import os
import secrets
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from app.inference.downloads import cache_folder
from app.runtime.ports import free_port
from retrievers.sources.dbpedia import DBpedia
from retrievers.sources.wikipedia import Wikipedia
from tests.remote_host import cleared
from tests.waiting import eventually

pytestmark = pytest.mark.slow
MISSING = "needs Debian's package; scripts/install_test_servers.sh installs it"
ARTICLES = {
    "Velm Bridge": "It spans the [[Velm]].\n== History ==\nIt opened in 1931.\n== References ==\nA book.",
    "Old Crossing": "#REDIRECT [[Velm Bridge]]",
    "Coast Road": "The road has crossed the Tarn Viaduct since that was finished in 1888.",
    "青岚大桥": "青岚大桥是一座悬索桥。\n== 历史 ==\n大桥于1931年通车。",
}
VIRTUOSO_INI = """[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = .
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = 20
"""


@contextmanager
def serving(command, port, **options):
    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            eventually(listening)
            yield
        finally:
            process.kill()


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    code = cache_folder() / "mediawiki/usr/share/mediawiki"
    if not (code.is_dir() and shutil.which("php")):
        pytest.skip(MISSING)
    folder, port = tmp_path_factory.mktemp("mediawiki"), free_port()
    settings, url = folder / "LocalSettings.php", f"http://127.0.0.1:{port}"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings), "MW_INSTALL_PATH": str(code)}

    def maintain(script, *arguments, text=""):
        command = ["php", code / "maintenance" / script, *arguments]
        done = subprocess.run(command, input=text, text=True, env=environment, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    places = [f"--dbpath={folder}", f"--confpath={folder}", f"--server={url}", "--scriptpath="]
    maintain("install.php", "--dbtype=sqlite", f"--pass={secrets.token_hex(12)}", *places, "Sample", "Admin")
    settings.write_text(settings.read_text() + "\nwfLoadExtension('TextExtracts');\n$wgPingback = false;\n")
    for title, text in ARTICLES.items():
        maintain("edit.php", title, text=text)
    with serving(["php", "-S", f"127.0.0.1:{port}", "-t", code], port, env=environment):
        yield f"{url}/api.php"


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    if not shutil.which("virtuoso-t"):
        pytest.skip(MISSING)
    folder, sql_port, http_port = tmp_path_factory.mktemp("virtuoso"), free_port(), free_port()
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(sql_port=sql_port, http_port=http_port))
    towns = ", ".join(f"dbr:Town_{number}" for number in range(30))
    long_road = f'dbr:Coast_Road rdfs:label "Coast Road"@en ; dbo:city {towns} .'
    (folder / "facts.ttl").write_text(Path(__file__).with_name("dbpedia.ttl").read_text() + long_road)
    load = "exec=DB.DBA.TTLP(file_to_string('facts.ttl'), '', 'http://dbpedia.org');"
    with serving(["virtuoso-t", "+foreground"], sql_port, cwd=folder):
        subprocess.run(["isql-vt", f"127.0.0.1:{sql_port}", "dba", "dba", load], check=True, capture_output=True)
        yield f"http://127.0.0.1:{http_port}/sparql"


@pytest.mark.parametrize(
    ("query", "title", "sentence"),
    [
        (cleared(), "Velm Bridge", "It opened in 1931."),
        (cleared("Old Crossing"), "Velm Bridge", "It opened in 1931."),
        (cleared("Tarn Viaduct", "finished"), "Coast Road", "finished in 1888."),
        (cleared("青岚大桥", "通车", language="zh"), "青岚大桥", "大桥于1931年通车。"),
    ],
)
def test_mediawiki_gives_whole_articles_by_title_redirect_and_search(context, mediawiki, query, title, sentence):
    (outcome,) = Wikipedia(context(wikipedia_url=mediawiki)).find([query])
    assert outcome.state == "found", outcome.problem
    first = outcome.findings[0]
    assert (first.title, first.text.endswith(sentence), "oldid=" in first.url) == (title, True, True)


@pytest.mark.parametrize("subject", ["Atlantis", "a|b <c>", "Special:Version"])
def test_mediawiki_has_nothing_on_unknown_names(context, mediawiki, subject):
    assert Wikipedia(context(wikipedia_url=mediawiki)).find([cleared(subject)])[0].state == "empty"


@pytest.mark.parametrize("name", ["Velm Bridge", 'The "Old" Crossing'])
def test_virtuoso_answers_the_query(context, virtuoso, name):
    (outcome,) = DBpedia(context(dbpedia_url=virtuoso)).find([cleared(name)])
    assert outcome.state == "found", outcome.problem
    assert "The opening date of Velm Bridge is 12 April 1931." in outcome.findings[0].text


def test_virtuosos_row_limit_makes_an_answer_partial(context, virtuoso):
    outcomes = DBpedia(context(dbpedia_url=virtuoso)).find([cleared("Coast Road"), cleared("Atlantis")])
    assert [outcome.state for outcome in outcomes] == ["partial", "empty"]
