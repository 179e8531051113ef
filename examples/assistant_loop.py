"""A chat assistant with a memory. Start `nightproof up`, then:

    python examples/assistant_loop.py --llm-url http://127.0.0.1:11434/v1 --model llama3.2

The model is any that speaks OpenAI's chat protocol. Without --llm-url, the prompt is printed in place of an answer.
"""

import argparse
import os
import sys
import uuid

import requests

from nightproof_client import Nightproof
from nightproof_client.models import Message

INSTRUCTIONS = "You are a helpful assistant. Use the memories where they bear on the question, and do not invent any."
RECENT_TURNS = 10


def complete(url: str, model: str, messages: list[Message]) -> str:
    key = os.environ.get("LLM_API_KEY")
    reply = requests.post(
        f"{url}/chat/completions",
        json={"model": model, "messages": messages},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=120,
    )
    reply.raise_for_status()
    return str(reply.json()["choices"][0]["message"]["content"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--llm-url")
    parser.add_argument("--model", default="")
    parser.add_argument("--namespace", default="example-assistant")
    arguments = parser.parse_args()
    memory = Nightproof(namespace=arguments.namespace)
    thread = f"chat-{uuid.uuid4().hex[:8]}"
    turns: list[Message] = []
    print("Type a line. Ctrl-D ends.", file=sys.stderr)
    for line in filter(None, map(str.strip, sys.stdin)):
        known = memory.context(line, max_tokens=600)["text"]
        system: Message = {"role": "system", "content": f"{INSTRUCTIONS}\n{known}"}
        turns.append({"role": "user", "content": line})
        memory.add(turns[-1], thread=thread)
        if not arguments.llm_url:
            print(system["content"])
            continue
        answer = complete(arguments.llm_url, arguments.model, [system, *turns[-RECENT_TURNS:]])
        print(answer)
        turns.append({"role": "assistant", "content": answer})
        # An assistant's turn gets the origin `ai`: it starts out with little trust, and never replaces the user's word.
        memory.add(turns[-1], thread=thread, model=arguments.model or None)


if __name__ == "__main__":
    main()
