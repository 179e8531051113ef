"""Made-up files in the shapes that other programs write."""

import io
import zipfile

ROOT = "00000000-0000-4000-8000-000000000000"


def drafts(reading):
    return [draft for some in reading.drafts.values() for draft in some]


def texts(reading):
    return [draft.text for draft in drafts(reading)]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


def turn(parent, role, text, at=None, **more):
    content = {"content_type": "text", "parts": [text]}
    return {"parent": parent, "message": {"author": {"role": role}, "create_time": at, "content": content, **more}}


CHAT = {
    "title": "Birds",
    "id": "c1",
    "create_time": 1_700_000_000,
    "current_node": "second",
    "mapping": {
        "second": turn("question", "assistant", "It is the ostrich.", 1_700_000_090.5, metadata={"model_slug": "m-1"}),
        "first": turn("question", "assistant", "It is the emu.", 1_700_000_060),
        "question": turn("system", "user", "Which bird is the tallest?", 1_700_000_030),
        "system": turn("root", "system", "Be brief."),
        "root": {"parent": None, "message": None},
    },
}


def chatgpt(text):
    return [{"id": "c2", "title": text[:30], "current_node": "a", "mapping": {"a": turn(None, "user", text)}}]


def message(sender, text, uuid=None, parent=None, **more):
    said = {"uuid": uuid, "sender": sender, "text": text, "content": [{"type": "text", "text": text}]}
    return said | ({"parent_message_uuid": parent} if parent else {}) | more


def claude(*messages):
    return [{"uuid": "c1", "name": "Birds", "created_at": "2026-03-14T09:00:00Z", "chat_messages": messages}]


def track(*cues):
    timed = (f"{n}\n00:00:{n:02}.000 --> 00:00:{n:02}.900\n{text}\n" for n, text in enumerate(cues, start=1))
    return "\n".join(["WEBVTT\n", *timed])
