"""The private Neo4j of a data folder."""

import subprocess
import tempfile
from dataclasses import dataclass
from importlib.resources import files
from os import environ
from pathlib import Path

from neo4j import GraphDatabase
from neo4j.exceptions import DatabaseError, DatabaseUnavailable, DriverError, Neo4jError

from app.runtime.errors import StartError
from app.runtime.neo4j_install import library_folder
from app.runtime.ports import LOOPBACK
from app.runtime.programs import Program, answers

USER = "neo4j"
_JVM_OPTIONS = [
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Dfile.encoding=UTF-8",
    "-Xms128m",
    "-Xmx1g",
    "-XX:+UseSerialGC",
    # The optimising compiler makes queries a quarter cheaper, but takes a core for minutes. The quick one starts early.
    "-XX:TieredStopAtLevel=1",
    "-XX:CompileThresholdScaling=0.1",
    "-XX:ReservedCodeCacheSize=192m",
    "-XX:+ExitOnOutOfMemoryError",
]


@dataclass(frozen=True)
class Neo4jServer:
    java: Path
    folder: Path
    password: str
    bolt_port: int
    http_port: int

    @property
    def url(self) -> str:
        return f"bolt://{LOOPBACK}:{self.bolt_port}"

    @property
    def browser_url(self) -> str:
        return f"http://{LOOPBACK}:{self.http_port}/browser/"

    def _prepare(self) -> None:
        """Write the configuration, and the password if this is the first start."""
        (self.folder / "conf").mkdir(parents=True, exist_ok=True)
        template = files("app.runtime").joinpath("neo4j.conf").read_text("utf-8")
        configuration = template.format(bolt_port=self.bolt_port, http_port=self.http_port)
        (self.folder / "conf" / "neo4j.conf").write_text(configuration, "utf-8")
        if not (self.folder / "data" / "dbms" / "auth.ini").exists():
            self._set_password()

    def program(self, logs: Path) -> Program:
        folders = [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}"]
        return Program(
            name="Neo4j",
            command=self._java("org.neo4j.server.CommunityEntryPoint", *folders),
            log=logs / "neo4j.log",
            prepare=self._prepare,
            own_log=self.folder / "logs" / "neo4j.log",
            is_ready=lambda: answers(f"http://{LOOPBACK}:{self.http_port}/"),
            is_healthy=self._takes_transactions,
            start_timeout_s=600,  # Recovery after a power cut replays the transaction log.
        )

    def _takes_transactions(self) -> bool:
        """After a write has failed, as on a full disk, Neo4j answers but refuses all work until it is restarted."""
        try:
            with GraphDatabase.driver(self.url, auth=(USER, self.password)) as driver, driver.session() as session:
                session.run("RETURN 1").consume()
        except Neo4jError as error:
            return not isinstance(error, DatabaseError | DatabaseUnavailable)
        except DriverError:
            return True  # It may be busy, or still recovering. A restart would only set it back.
        return True

    def _java(self, *arguments: str) -> list[str]:
        return [str(self.java), *_JVM_OPTIONS, "-cp", str(library_folder() / "*"), *arguments]

    def _set_password(self) -> None:
        # An argument file keeps the password out of the process list.
        with tempfile.TemporaryDirectory(dir=self.folder) as private:
            arguments = Path(private) / "arguments"
            arguments.write_text(f"org.neo4j.cli.AdminTool dbms set-initial-password {self.password}", "utf-8")
            run = subprocess.run(
                self._java(f"@{arguments}"),
                env=environ | {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")},
                capture_output=True,
                text=True,
                timeout=180,
            )
        if run.returncode:
            cause = next(iter((run.stderr + run.stdout).strip().splitlines()), "no reason given")
            raise StartError(f"Neo4j's password could not be set in {self.folder}: {cause}")
