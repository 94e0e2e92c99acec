"""A proxy on this computer that behaves as a tunnel may: it sends a reply only when it is whole, or loses it."""

import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Tunnel(ThreadingHTTPServer):
    def __init__(self, link):
        super().__init__(("127.0.0.1", 0), _Request)
        self.to_port = urlsplit(link).port
        self.link = f"http://127.0.0.1:{self.server_port}{urlsplit(link).path}"
        self.own_status = 0
        """If this is set, it answers with an error page of its own."""
        self.loses_replies = False
        """A POST arrives, and the line is cut before its reply."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(Exception):  # either end may hang up
            status, headers, reply = self._reply_to(body)
            if self.command == "POST" and self.server.loses_replies:
                return
            self.send_response_only(status)
            for name, value in headers:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply)

    do_POST = do_GET

    def _reply_to(self, body):
        if self.server.own_status:
            return self.server.own_status, [("Content-Type", "text/html")], b"<h1>Tunnel not found</h1>"
        connection = HTTPConnection("127.0.0.1", self.server.to_port)
        try:
            connection.request(self.command, self.path, body or None, dict(self.headers))
            reply = connection.getresponse()
            return reply.status, [one for one in reply.getheaders() if one[0] != "Transfer-Encoding"], reply.read()
        finally:
            connection.close()

    def log_message(self, *_):
        pass
