"""Runs in mem0's environment: reads turns and questions as JSON, and prints what mem0 found and how fast."""

import json
import sys
import time
from importlib.metadata import version

from mem0 import Memory


def main() -> None:
    given = json.load(sys.stdin)
    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": given["model"]}},
            "vector_store": {"provider": "qdrant", "config": {"path": given["folder"], "embedding_model_dims": 384}},
        }
    )
    memory.add("Warming up in Paris.", user_id="warm", infer=False)
    memory.search("Where in Paris?", filters={"user_id": "warm"})

    started = time.perf_counter()
    for turn in given["turns"]:
        memory.add(f"{turn['speaker']}: {turn['text']}", user_id="bench", infer=False, metadata={"turn": turn["id"]})
    adding = time.perf_counter() - started
    found, times = [], []
    for question in given["questions"]:
        started = time.perf_counter()
        results = memory.search(question, filters={"user_id": "bench"}, top_k=10)["results"]
        times.append(1000 * (time.perf_counter() - started))
        found.append([result["metadata"]["turn"] for result in results])
    print(json.dumps({"version": version("mem0ai"), "adding": adding, "times": times, "found": found}))


if __name__ == "__main__":
    main()
