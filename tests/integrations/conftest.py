"""Node, and the product served to it with a worker."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from app.store import sweeps


@pytest.fixture(scope="session")
def workspace():
    folder = Path(__file__).parents[2] / "integrations"
    if not (shutil.which("npm") and (folder / "node_modules").is_dir()):
        pytest.skip("needs Node and the workspace's packages, which `make test` installs")
    return folder


@pytest.fixture
def node_test(product, workspace):
    """Runs a file of Node's tests against the product, doing the worker's part meanwhile."""

    def run(file):
        with product.served() as url, ThreadPoolExecutor(1) as pool:
            given = {"NIGHTPROOF_URL": url, "NIGHTPROOF_API_KEY": product.key, "NAMESPACE": product.namespace}
            command = [workspace / "node_modules/.bin/tsx", "--test", "--test-reporter=tap", file]
            options = {"cwd": file.parent, "env": os.environ | given, "text": True, "timeout": 400}
            running = pool.submit(subprocess.run, command, capture_output=True, **options)
            while not wait([running], 0.1).done:
                queued = sweeps.recent(product.graph, product.namespace, 1, state="queued")
                product.analyse()
                for sweep in queued:
                    product.services.sweeper().run(sweep)
        ended = running.result()
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return run
