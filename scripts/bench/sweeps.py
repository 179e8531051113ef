"""How fast sweeps go, and how much memory they take."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from app.runtime.ports import LOOPBACK, free_port, is_listening
from nightproof_client import Nightproof
from scripts.bench import baseline
from scripts.bench.measuring import (
    IDLE_MINUTES,
    Figure,
    Row,
    await_backlog,
    await_rest,
    gigabytes,
    service,
    thinned,
    watching_memory,
)
from scripts.labelled import rows

_CLAIMS = 200
_PRIOR = 0.7


def wikidata(data: Path, share: float) -> Iterator[Figure]:
    claims = rows(data / "wikidata" / "claims.jsonl")
    claims = thinned(claims, len(claims) * share)
    dump, names = data / "wikidata" / "slice.nt.gz", str(data / "wikidata" / "titles.gz")
    with (
        _endpoint(dump) as url,
        service(sources="wikidata", online=True, wikidata_url=url, public_names=names) as (client, _),
    ):
        _store(client, claims)
        report, seconds = _timed_sweep(client)
    rate, requests = 60 * len(claims) / seconds, report["sweep"]["requests"] / len(claims)
    yield Figure("Sweep of `wikidata`, claims a minute", f"{rate:.0f}", "300", rate >= 300)
    yield Figure("The same, requests a claim", f"{requests:.2f}", "at most 3", requests <= 3)


def passages(data: Path, share: float) -> Iterator[Figure]:
    known = [row for row in rows(data / "factcheck_bench" / "claims.jsonl") if row["label"] in ("true", "false")]
    claims, pool = thinned(known, _CLAIMS * share), rows(data / "factcheck_bench" / "passages.jsonl")
    pool = thinned(pool, len(pool) * share)
    with service(sources="documents", worker_idle_minutes=IDLE_MINUTES) as (client, home):
        client.add_documents(documents(pool))
        ids = _store(client, claims)
        client.check(pool[0]["text"][:200])  # Loads the models, which the baseline's time leaves out too.
        with watching_memory(home) as seen:
            _, seconds = _timed_sweep(client)
        verdicts = [client.get(id_)["verdict"] for id_ in ids]
        client.search(claims[0]["text"])
        await_rest()
        idle = gigabytes(home)
    their_verdicts, their_seconds = baseline.check(claims, pool, _PRIOR)

    ours, theirs = 60 * len(claims) / seconds, 60 * len(claims) / their_seconds
    measured = f"{ours:.0f}; baseline {theirs:.0f}"
    yield Figure("Sweep of `factcheck_bench`, claims a minute", measured, "2 times the baseline", ours >= 2 * theirs)
    (decided, right), (they_decided, they_right) = _accuracy(claims, verdicts), _accuracy(claims, their_verdicts)
    measured = f"{right:.2f} of {decided:.2f}; baseline {they_right:.2f} of {they_decided:.2f}"
    yield Figure("The same, share right of the share decided", measured, "no less right", right >= they_right)
    yield Figure("Memory in that sweep, at most", f"{max(seen):.1f} GB", "under 6 GB", max(seen) < 6)
    yield Figure("Memory when idle after it", f"{idle:.1f} GB", "under 2.5 GB", idle < 2.5)


def documents(pool: Sequence[Row]) -> list[Any]:
    return [{name: row[name] for name in ("text", "url", "title") if name in row} | {"trusted": False} for row in pool]


def _store(client: Nightproof, claims: Sequence[Row]) -> list[str]:
    drafts: list[Any] = [
        {"text": row["text"], "at": row.get("date", "2026-01-01"), "origin": "ai", "confidence": _PRIOR}
        for row in claims
    ]
    stored = client.add_many(drafts)["results"]
    await_backlog(client)
    return [memory["id"] for memory in stored]


def _timed_sweep(client: Nightproof) -> tuple[Any, float]:
    started = time.perf_counter()
    return client.sweep(everything=True), time.perf_counter() - started


def _accuracy(claims: Sequence[Row], verdicts: Sequence[str]) -> tuple[float, float]:
    decided = [
        (verdict == "verified") == (claim["label"] == "true")
        for claim, verdict in zip(claims, verdicts, strict=True)
        if verdict in ("verified", "doubted")
    ]
    return len(decided) / len(claims), sum(decided) / max(len(decided), 1)


@contextmanager
def _endpoint(dump: Path) -> Iterator[str]:
    oxigraph, port = Path(sys.executable).with_name("oxigraph"), free_port()
    with tempfile.TemporaryDirectory() as store:
        subprocess.run([oxigraph, "load", "--location", store, "--file", dump], check=True, capture_output=True)
        serve = [str(oxigraph), "serve-read-only", "--location", store, "--bind", f"{LOOPBACK}:{port}"]
        with subprocess.Popen(serve, stderr=subprocess.DEVNULL) as server:
            try:
                while not is_listening(port) and server.poll() is None:
                    time.sleep(0.1)
                yield f"http://{LOOPBACK}:{port}/query"
            finally:
                server.terminate()
