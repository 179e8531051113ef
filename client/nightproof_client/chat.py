"""Chat messages as memories."""

from collections.abc import Iterable

from nightproof_client.models import Details, Draft, Message, Origin

# Instructions and tool output are nobody's statements.
_ORIGINS: dict[str, Origin] = {"user": "user", "assistant": "ai"}


def drafts_of(messages: Iterable[Message], details: Details) -> list[Draft]:
    drafts = []
    for message in messages:
        text = _text(message)
        if message["role"] in _ORIGINS and text.strip():
            draft: Draft = {**details, "text": text}
            if message["role"] == "assistant":
                draft.pop("speaker", None)
            # An assistant's words never become the user's, whatever the caller says of the conversation.
            if message["role"] == "assistant" or "origin" not in draft:
                draft["origin"] = _ORIGINS[message["role"]]
            if message.get("name"):
                draft["speaker"] = message["name"]
            drafts.append(draft)
    return drafts


def _text(message: Message) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content if part.get("text"))
