"""Node, and the product served to it with a worker."""

import os
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from app.store import sweeps
from app.worker.link import WorkerLink
from app.worker.loops import Loops
from app.worker.routes import create_routes

_QUEUED = "MATCH (s:Sweep {namespace: $namespace, state: 'queued'}) RETURN s.id AS id"


@pytest.fixture(scope="session")
def workspace():
    folder = Path(__file__).parents[2] / "integrations"
    if not (shutil.which("npm") and (folder / "node_modules").is_dir()):
        pytest.skip("needs Node and the workspace's packages, which `make test` installs")
    return folder


@pytest.fixture
def _worker_routes(product):
    server = make_server("127.0.0.1", 0, create_routes(Loops(product.services)), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    product.services.worker = WorkerLink(server.port, product.key)
    yield
    server.shutdown()


@pytest.fixture
def node_test(product, workspace, _worker_routes):
    """Runs a file of Node's tests against the product, doing the worker's part meanwhile."""

    def run(file):
        with product.served() as url, ThreadPoolExecutor(1) as pool:
            given = {"NIGHTPROOF_URL": url, "NIGHTPROOF_API_KEY": product.key, "NAMESPACE": product.namespace}
            command = [workspace / "node_modules/.bin/tsx", "--test", "--test-reporter=tap", file]
            options = {"cwd": file.parent, "env": os.environ | given, "text": True, "timeout": 400}
            running = pool.submit(subprocess.run, command, capture_output=True, **options)
            while not wait([running], 0.1).done:
                queued = product.cypher(_QUEUED)
                product.analyse()
                for row in queued:
                    product.services.sweeper().run(sweeps.get(product.graph, product.namespace, row["id"]))
        ended = running.result()
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return run
