"""A small HTTP server on loopback, which takes notices as ntfy does."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


class Inbox(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.taken, self.tries = [], 0  # the first as (topic, text)
        self.refuses = lambda topic: False
        self.answering = Event()
        self.answering.set()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def url(self, topic="{topic}"):
        return f"ntfy://host:hunter2@127.0.0.1:{self.server_port}/{topic}"

    def __exit__(self, *_):
        self.answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox, notice = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        inbox.tries += 1
        inbox.answering.wait()
        if not (refused := inbox.refuses(notice["topic"])):
            inbox.taken.append((notice["topic"], notice["message"]))
        self.send_response(503 if refused else 200)
        self.end_headers()

    def log_message(self, *_):
        pass
