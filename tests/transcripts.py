"""Made-up transcripts, in the forms in which Claude Code and Codex write them."""

import json
from datetime import UTC, datetime, timedelta


class Transcript:
    def __init__(self, path, folder, session="s1"):
        self.path, self.folder, self.session = path, str(folder), session
        self._at = datetime.now(UTC) - timedelta(minutes=1)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.begin()

    def write(self, **record):
        self._at += timedelta(milliseconds=20)
        with self.path.open("a") as file:
            file.write(json.dumps({"timestamp": self._at.isoformat().replace("+00:00", "Z"), **record}) + "\n")


class ClaudeCode(Transcript):
    def begin(self):
        self.write(type="file-history-snapshot", snapshot={}, isSnapshotUpdate=False)

    def record(self, kind, **fields):
        self.write(**{"type": kind, "isSidechain": False, "cwd": self.folder, "sessionId": self.session} | fields)

    def user(self, content, **fields):
        self.record("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, text, **fields):
        self._blocks({"type": "thinking", "thinking": "The build server is in Oslo."}, **fields)
        self._blocks({"type": "text", "text": text}, **fields)

    def tool(self, output):
        self._blocks({"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "cat NOTES"}})
        self.user([{"type": "tool_result", "tool_use_id": "t1", "content": output}])

    def injected(self, text):
        self.record("attachment", attachment={"type": "hook_additional_context", "content": [text]})

    def _blocks(self, *content, **fields):
        self.record("assistant", message={"role": "assistant", "model": "a-model", "content": content}, **fields)


class Codex(Transcript):
    def begin(self):
        self.write(type="session_meta", payload={"id": self.session, "cwd": self.folder, "source": "cli"})
        self._input("user", "# AGENTS.md instructions\n\nThe office is in Ghent.")
        self.write(type="turn_context", payload={"cwd": self.folder, "model": "a-model"})

    def user(self, text):
        self._input("user", text)
        self.event({"type": "UserMessage", "content": [{"type": "text", "text": text}, {"type": "image"}]})

    def assistant(self, text, phase="final_answer"):
        self.event({"type": "AgentMessage", "content": [{"type": "Text", "text": text}], "phase": phase})
        self._input("assistant", text)

    def tool(self, output):
        self.write(type="response_item", payload={"type": "function_call", "name": "shell", "arguments": "{}"})
        self.write(type="response_item", payload={"type": "function_call_output", "output": output})

    def injected(self, text):
        self._input("developer", text)

    def event(self, item):
        self.write(type="event_msg", payload={"type": "item_completed", "item": item})

    def _input(self, role, text):
        message = {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}
        self.write(type="response_item", payload=message)


class EarlierCodex(Codex):
    def user(self, text):
        self._input("user", text)
        self.write(type="event_msg", payload={"type": "user_message", "message": text})

    def assistant(self, text):
        self.write(type="event_msg", payload={"type": "agent_message", "message": text})
        self._input("assistant", text)
