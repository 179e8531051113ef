import threading

import pytest
from werkzeug.serving import make_server

from app.worker.link import WorkerLink
from app.worker.loops import Loops
from app.worker.routes import create_routes
from tests.web.pages.visitor import Visitor


@pytest.fixture
def stranger(product):
    return Visitor(product)


@pytest.fixture
def owner(product):
    return Visitor(product).sign_in(product.key)


@pytest.fixture
def issue(product):
    def issue(role, *namespaces):
        name = f"{product.namespace}-{role}"
        return product.call("POST", "/keys", name=name, role=role, namespaces=namespaces or None, namespace=...)["key"]

    return issue


@pytest.fixture
def worker(product):
    """The worker's routes, which answer a check."""
    server = make_server("127.0.0.1", 0, create_routes(Loops(product.services)), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    product.services.worker = WorkerLink(server.server_port, product.key)
    yield
    server.shutdown()
    server.server_close()


@pytest.fixture
def url(product):
    """The product's own application on a loopback port, with no worker."""
    server = make_server("127.0.0.1", 0, lambda *request: product.app(*request), threaded=True)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    thread.join()
    server.server_close()
