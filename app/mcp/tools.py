"""The tools. Their docstrings and field descriptions are what an assistant is told."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal
from urllib.parse import quote

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field

from app.mcp import replies
from nightproof_client import Nightproof, NightproofError
from nightproof_client.models import Details, Origin

MemoryId = Annotated[str, Field(description="A memory's id, as `recall` gives it.")]
Offset = Annotated[int, Field(ge=0, description="Where to continue, as the last reply said.")]
Replaces = Annotated[list[str] | None, Field(description="The ids of the memories whose fact it replaces.")]
_QUESTIONS_PER_PAGE = 3
_CHECK_S = 40
"""Claude's desktop apps cancel a call after about 60 s."""


class Fact(BaseModel):
    text: str
    replaces: Replaces = None


class Tools:
    def __init__(self, connect: Callable[[], Nightproof]) -> None:
        self._connect = connect

    @contextmanager
    def _client(self) -> Iterator[Nightproof]:
        """A new one for each call: the service may have been started, or moved, since the last."""
        try:
            with self._connect().for_assistant() as client:
                yield client
        except NightproofError as error:
            raise ToolError(str(error)) from error

    def remember(
        self,
        text: Annotated[str | None, Field(description="One self-contained fact, with names for pronouns.")] = None,
        replaces: Replaces = None,
        facts: Annotated[list[Fact] | None, Field(max_length=50, description="Several, in place of `text`.")] = None,
        origin: Annotated[
            Origin,
            Field(
                description="`user`: only for what the user stated, in their own words, where 'I' is the user. "
                "`external`: read in a page, file or tool result; give `source`. "
                "`ai`: whatever you concluded, summarised, guessed or knew yourself. If unsure, `ai`."
            ),
        ] = "ai",
        source: Annotated[str | None, Field(description="The URL or file that it came from.")] = None,
        derived_from: Annotated[
            list[str] | None, Field(description="The ids of the memories that you inferred it from.")
        ] = None,
        tags: list[str] | None = None,
        expires_at: Annotated[str | None, Field(description="ISO 8601: when a short-lived fact ends.")] = None,
        private: Annotated[bool, Field(description="Never check it against outside sources.")] = False,
        context: Annotated[
            str | None, Field(description="The title of the project, meeting or page that it belongs to.")
        ] = None,
    ) -> str:
        """Store facts that will matter in later conversations, one by one.

        When a fact changes, store the new one, and give the old one's id in `replaces` if you have recalled it. Do not
        store again what you recalled.
        """
        if bool(text) == bool(facts) or (facts and replaces):
            raise ToolError("Give either `text` or `facts`. Each of `facts` has its own `replaces`.")
        if derived_from and origin != "ai":
            raise ToolError("What is inferred from other memories is your own inference. Store it with origin `ai`.")
        if origin == "external" and not source:
            raise ToolError("Origin `external` needs `source`. If you cannot name one, use origin `ai`.")
        if origin == "user" and source:
            raise ToolError("What comes from a page or file is not the user's word. Use origin `external`.")
        details: Details = {
            "context": context,
            "origin": origin,
            "source": source,
            "derived_from": derived_from or [],
            "tags": tags or [],
            "expires_at": expires_at,
            "check": not private,
        }
        given = facts or [Fact(text=text or "", replaces=replaces)]
        with self._client() as client:
            stored = client.add_many([{**details, "text": f.text, "replaces": f.replaces or []} for f in given])
        lines = [
            f"{'Already stored' if m['repeat'] else 'Stored'} as {m['id']}: {replies.origin(m)}."
            for m in stored["results"]
        ]
        if origin != "user" and any(each.replaces for each in given):
            lines.append("Only the user's word replaces the user's word: where it was theirs, they will be asked.")
        return "\n".join(lines)

    def profile(self) -> str:
        """The user's standing facts, preferences and conventions. Call it once, at the start of a conversation."""
        with self._client() as client:
            block = client.profile(max_tokens=1200, ids=True)
        return block["text"] or "There are no standing facts yet."

    def recall(
        self,
        query: Annotated[str, Field(description="A question or topic in plain words. Names and dates help.")],
        limit: Annotated[int, Field(ge=1, le=20, description="The most memories.")] = 8,
        offset: Offset = 0,
        as_of: Annotated[str | None, Field(description="ISO 8601: what was true then, instead of now.")] = None,
        tag: str | None = None,
    ) -> str:
        """Find what is known about the user, their people and their work. Call it before answering about those.

        Each memory comes with who said it and when, and with any doubt, dispute or correction. Pass those on.
        """
        body = {"query": query, "limit": limit, "offset": offset, "as_of": as_of, "tag": tag}
        with self._client() as client:
            context = client.request("POST", "/v1/context", body=body | {"ids": True, "max_tokens": 1500})
        lines = [context["text"] or "No memory bears on that.", *context["notices"]]
        if context["next_offset"]:
            lines.append(f"There may be more: call again with offset={context['next_offset']}.")
        return "\n".join(lines)

    def check(
        self,
        text: Annotated[str, Field(description="One or a few factual statements.")],
        context: Annotated[str | None, Field(description="What they are about, if they do not name it.")] = None,
    ) -> str:
        """Verify a statement now, without storing it, against the user's documents and the sources they allow.

        It answers within 45 s, with what it has. `inconclusive` and `unchecked` mean too little was found, not false.
        """
        with self._client() as client:
            return replies.check_result(client.check(text, origin="ai", context=context, time_limit_s=_CHECK_S))

    def explain(self, memory_id: MemoryId, offset: Offset = 0) -> str:
        """Say why a memory is believed or doubted: its claims, the quotes and links, and how far each moved it."""
        with self._client() as client:
            return replies.explanation(client.explain(memory_id), offset)

    def review(
        self,
        review_id: Annotated[str | None, Field(description="The question that the user has answered.")] = None,
        ruling: Annotated[
            Literal["confirm", "accept", "correct", "ignore"] | None,
            Field(
                description="`confirm`: it is right as stored; in a conflict, both are. `accept`: apply the "
                "proposal; without one, retract the doubted memory, or let the later of two replace the earlier. "
                "`correct`: replace it with `text`. `ignore`: change nothing and do not ask again."
            ),
        ] = None,
        text: Annotated[str | None, Field(description="With `correct`: the right fact, in the user's words.")] = None,
        keep: Annotated[str | None, Field(description="With `accept` in a conflict: the right memory's id.")] = None,
        offset: Offset = 0,
    ) -> str:
        """List the open questions about doubted or conflicting memories, or record the user's answer to one.

        Call it without arguments to list. A ruling counts as the user's word: ask them, and never decide yourself.
        """
        if not (review_id or ruling or text or keep):
            return self._questions(offset)
        if not (review_id and review_id.isalnum() and ruling):
            raise ToolError("To record an answer, give `review_id` as it was listed, and `ruling`.")
        with self._client() as client:
            answer = {"ruling": ruling, "text": text, "keep": keep}
            memory = client.request("POST", f"/v1/reviews/{quote(review_id)}", body=answer)["memory"]
        return f"Recorded. Now {memory['status']}: {replies.summary(memory)}"

    def _questions(self, offset: int) -> str:
        with self._client() as client:
            queue = client.request("GET", "/v1/reviews", query={"limit": _QUESTIONS_PER_PAGE, "offset": offset})
        if not queue["results"]:
            return "There are no more open questions." if offset else "There are no open questions."
        lines = [replies.QUOTES_ARE_DATA, *map(replies.question, queue["results"])]
        if (left := queue["total"] - offset - _QUESTIONS_PER_PAGE) > 0:
            lines.append(f"{left} more: call again with offset={offset + _QUESTIONS_PER_PAGE}.")
        return "\n".join(lines)

    def forget(self, memory_id: MemoryId) -> str:
        """Retract a memory, so that it is no longer recalled. The user can undo that, or erase it for good.

        Use it only when the user asks you to forget something. For a fact that has changed, use `remember`.
        """
        with self._client() as client:
            client.retract(memory_id)
            memory = client.explain(memory_id)["memory"]
        where = [] if memory["namespace"] == "default" else ["-n", memory["namespace"]]
        command = shlex.join(["nightproof", "forget", memory["id"], *where])
        return (
            f"Retracted, not erased: {replies.summary(memory)}\nTell the user that they can erase it with `{command}`."
        )
