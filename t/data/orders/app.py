#!/usr/bin/env python3
"""usage: app.py <file for the port> <file that names a bug>

A page that JavaScript renders, from an API that answers after a random delay. Each visitor has
their own orders.
"""
import json
import pathlib
import random
import secrets
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = pathlib.Path(__file__).with_name("page.html").read_text()
PLAIN = pathlib.Path(__file__).with_name("plain.html").read_text()
visitors = {}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body, *headers):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for header in (*headers, ("Content-Length", len(data))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def page(self):
        bug = pathlib.Path(sys.argv[2]).read_text().strip()
        cookie = self.headers.get("Cookie") or "id=" + secrets.token_hex(4)
        visitors.setdefault(cookie, [{"item": "Tea", "size": "Small"}, {"item": "Teacake", "size": "Large"}])
        self.reply(200, PAGE.replace("@BUG@", bug), ("Content-Type", "text/html"), ("Set-Cookie", cookie))

    def serve(self):
        if self.path == "/plain":
            return self.reply(200, PLAIN.replace("@COUPON@", pathlib.Path(sys.argv[2]).read_text()))
        if self.path == "/private":
            return self.reply(302, "", ("Location", "/plain"))
        if self.path in ("/", "/help", "/help?"):
            return self.page()
        orders = visitors.get(self.headers.get("Cookie"))
        if self.path != "/api/orders" or orders is None:
            return self.reply(404, {})
        time.sleep(random.uniform(0.02, 0.25))
        if self.command == "PUT":
            orders[:] = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        return self.reply(200, orders)

    do_GET = do_PUT = serve


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
pathlib.Path(sys.argv[1]).write_text(str(server.server_port))
server.serve_forever()
