"""A chat-completions endpoint on loopback that gives scripted replies."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer


def completion(answer, finish_reason="stop", tokens=100, **message):
    content = json.dumps(answer) if isinstance(answer, dict) else answer
    choice = {"message": {"role": "assistant", "content": content, **message}, "finish_reason": finish_reason}
    return 200, json.dumps({"choices": [choice], "usage": {"total_tokens": tokens}})


def refusal(message, param=None, status=400):
    return status, json.dumps({"error": {"message": message, "param": param}})


@dataclass
class ChatHost:
    url: str = ""
    replies: list = field(default_factory=list)
    bodies: list = field(default_factory=list)
    keys: list = field(default_factory=list)


@contextmanager
def chat_host():
    host = ChatHost()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            host.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            host.keys.append(self.headers["Authorization"])
            known = self.path == "/v1/chat/completions" and host.replies
            status, body = host.replies.pop(0) if known else (410, "")
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        server.shutdown()
