"""Fetches Neo4j Community and Neo4j Browser from Maven Central into the cache folder."""

import os
import shutil
import ssl
import subprocess
import tempfile
import warnings
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from app.inference.downloads import cache_folder
from app.runtime.errors import SetupError
from app.runtime.java import find_java, find_maven, install_java, is_private

VERSION = "5.26.30"
_TRUST_STORE_PASSWORD = "certificates"  # The format wants one; the store holds nothing secret.


def library_folder() -> Path:
    return cache_folder() / f"neo4j-{VERSION}"


def install_neo4j() -> None:
    library = library_folder()
    library.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{library}.lock"):
        if library.exists():
            return
        if not (find_java() and find_maven()):
            install_java()
        with tempfile.TemporaryDirectory(dir=library.parent) as scratch:
            _run_maven(Path(scratch))
            shutil.move(Path(scratch) / "jars", library)


def _run_maven(folder: Path) -> None:
    java, maven = find_java(), find_maven()
    if not (java and maven):
        raise SetupError("No Java and Maven could be installed. Install OpenJDK 21 and Maven, then start again.")
    (folder / "pom.xml").write_bytes(files("app.runtime").joinpath("neo4j-pom.xml").read_bytes())
    environment = os.environ | {"JAVA_HOME": str(java.parents[1])}
    if is_private(java):
        (folder / "trusted.p12").write_bytes(_trust_store())
        environment["MAVEN_OPTS"] = (
            f"-Djavax.net.ssl.trustStore=trusted.p12 -Djavax.net.ssl.trustStorePassword={_TRUST_STORE_PASSWORD} "
            + os.environ.get("MAVEN_OPTS", "")
        )
    goal = ["dependency:copy-dependencies", "-DoutputDirectory=jars", f"-Dneo4j.version={VERSION}"]
    run = subprocess.run(
        [maven, "--batch-mode", "--quiet", *goal], cwd=folder, env=environment, capture_output=True, text=True
    )
    if run.returncode:
        cause = next(iter((run.stdout + run.stderr).strip().splitlines()), "no reason given")
        raise SetupError(f"Maven could not fetch Neo4j {VERSION}: {cause}")


def _trust_store() -> bytes:
    """The certificates that Python trusts. conda-forge's Java knows only its own, which fails behind a proxy."""
    import certifi
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, pkcs12

    context = ssl.create_default_context()
    context.load_verify_locations(os.environ.get("REQUESTS_CA_BUNDLE") or certifi.where())
    with warnings.catch_warnings(action="ignore"):  # Some old roots have serial numbers that are now frowned on.
        certificates = [x509.load_der_x509_certificate(der) for der in context.get_ca_certs(binary_form=True)]
        return pkcs12.serialize_java_truststore(
            [pkcs12.PKCS12Certificate(each, str(number).encode()) for number, each in enumerate(certificates)],
            BestAvailableEncryption(_TRUST_STORE_PASSWORD.encode()),
        )
