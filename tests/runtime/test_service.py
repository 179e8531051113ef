import socket
import stat

import pytest
import requests

from app.runtime.errors import StartError
from app.runtime.home import Home
from app.runtime.ports import LOOPBACK, free_port
from app.runtime.service import running
from app.settings import Settings


def refusal(settings):
    with pytest.raises(StartError) as caught, running(settings):
        pass
    assert not Home(settings.home).processes.running()
    return str(caught.value)


def test_the_service_answers_its_generated_key_alone(service):
    status = f"{service.url}/v1/status"
    assert requests.get(status, headers={"Authorization": f"Bearer {service.key}"}, timeout=60).ok
    assert requests.get(status, timeout=60).status_code == 401
    assert stat.S_IMODE(Home(service.home).service_file.stat().st_mode) == 0o600


def test_neo4j_browser_is_served_and_may_ask_no_outside_host(service):
    page = requests.get(service.neo4j_browser_url, timeout=60)
    assert "Neo4j Browser" in page.text
    assert page.headers["Content-Security-Policy"].endswith(f"'self' {service.neo4j_url.replace('bolt', 'ws')}")


def test_every_process_listens_on_loopback_and_has_no_password_in_its_arguments(service):
    home = Home(service.home)
    processes = home.processes.running()
    listening = {c.laddr.ip for process in processes for c in process.net_connections() if c.status == "LISTEN"}
    arguments = " ".join(word for process in processes for word in process.cmdline())
    assert len(processes) == 4
    assert listening <= {LOOPBACK, f"::ffff:{LOOPBACK}"}
    assert home.credentials().neo4j_password not in arguments
    assert service.key not in arguments


def test_a_second_start_on_one_folder_is_refused_and_disturbs_nothing(service):
    with pytest.raises(StartError, match="already running"), running(Settings(home=service.home, port=free_port())):
        pass
    assert Home(service.home).service() == service
    assert requests.get(f"{service.url}/health", timeout=60).ok


def test_a_busy_api_port_is_refused_before_anything_starts(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as busy:
        assert "NIGHTPROOF_PORT" in refusal(Settings(home=tmp_path, port=busy.getsockname()[1]))
    assert not (tmp_path / "neo4j").exists()


def test_a_wrong_password_for_your_own_neo4j_is_named(servers, tmp_path):
    settings = Settings(home=tmp_path, port=free_port(), **vars(servers) | {"neo4j_password": "mistyped"})
    assert "NIGHTPROOF_NEO4J_PASSWORD" in refusal(settings)


def test_the_browser_address_in_place_of_the_bolt_one_is_named(tmp_path, closed_port):
    settings = Settings(home=tmp_path, port=free_port(), neo4j_url=f"http://{LOOPBACK}:{closed_port}")
    assert "bolt://" in refusal(settings)


@pytest.mark.slow
@pytest.mark.parametrize(("setting", "scheme"), [("neo4j_url", "bolt"), ("chroma_url", "http")])
def test_your_own_server_that_is_down_is_named(servers, tmp_path, closed_port, setting, scheme):
    url = f"{scheme}://{LOOPBACK}:{closed_port}"
    settings = Settings(home=tmp_path, port=free_port(), **vars(servers) | {setting: url})
    assert f"does not answer at {url}" in refusal(settings)
