#!/usr/bin/env python3
"""A stand-in for GitHub's REST API, on a Unix socket, for the real gh and for curl.

Usage: github.py <socket> <bare repository> <folder>

It has the one repository team/app, and a token is "token-<login>". Lists come in pages of two.
<folder>/calls gets a line for each request. A line "<status> <pattern>" in <folder>/faults makes
the requests that match fail so; the status "cut" breaks off the reply. With "/once" after the
status, the line is used up, and the next request has to wait a second.

If LOOP_OPENAPI names GitHub's OpenAPI description, every path, request and reply is held to it.
"""
import json
import os
import re
import socketserver
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, unquote, urlsplit

SOCKET, REPOSITORY, FOLDER = sys.argv[1:]
API = json.load(open(os.environ["LOOP_OPENAPI"])) if os.environ.get("LOOP_OPENAPI") else None
WEB = "https://github.com/team/app"
PAGE = 2


class Refusal(Exception):
    pass


def resolve(schema):
    while "$ref" in schema:
        path, schema = schema["$ref"].split("/")[1:], API
        for key in path:
            schema = schema[key]
    return schema


def fits(value, schema):
    """Whether the description knows each member, and allows each value."""
    schema = resolve(schema)
    if "allOf" in schema:
        parts = [resolve(part).get("properties", {}) for part in schema["allOf"]]
        schema = {"properties": {key: part[key] for part in parts for key in part}}
    choices = schema.get("anyOf") or schema.get("oneOf")
    if value is None:
        return schema.get("nullable", False)
    if choices and "properties" not in schema:
        return any(fits(value, choice) for choice in choices)
    if isinstance(value, dict):
        known = schema.get("properties", {})
        return all(key in known and fits(value[key], known[key]) for key in value)
    if isinstance(value, list):
        return "items" in schema and all(fits(each, schema["items"]) for each in value)
    kind = {str: "string", int: "integer", bool: "boolean"}[type(value)]
    return schema.get("type") == kind and value in schema.get("enum", [value])


def hold_to_description(method, template, body, status, reply):
    operation = API["paths"][template][method.lower()]
    if body is not None:
        schema = resolve(operation["requestBody"]["content"]["application/json"]["schema"])
        assert fits(body, schema) and set(schema.get("required", [])) <= set(body), body
    answer = resolve(operation["responses"][str(status)])
    assert reply is None or fits(reply, answer["content"]["application/json"]["schema"]), reply


def git(*arguments):
    run = subprocess.run(["git", "-C", REPOSITORY, *arguments], capture_output=True, text=True)
    if run.returncode:
        raise Refusal(405, run.stderr)
    return run.stdout.strip()


def now():
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def account(login):
    if login == "ghost":
        return None
    return {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}


tickets, comments, statuses, labels, routes = {}, {}, {}, [], []
numbers = iter(range(100, 1 << 30))


def route(method, template):
    def add(function):
        full = template if template == "/user" else "/repos/{owner}/{repo}" + template
        pattern = re.sub(r"{\w+}", "([^/]+)", full.replace("{owner}/{repo}", "team/app"))
        routes.append((method, re.compile(pattern + "$"), full, function))
        return function

    return add


def ticket(number):
    """A pull request follows its branch. After a force-push, its reviews name the new head."""
    if not number.isdigit() or int(number) not in tickets:
        raise Refusal(404, "Not Found")
    it = tickets[int(number)]
    if "base" in it and it["state"] == "open":
        git("fetch", "-q", it["source"], f"+refs/heads/{it['branch']}:refs/pull/{number}/head")
        head, old = git("rev-parse", f"refs/pull/{number}/head"), it.get("head")
        if old and git("merge-base", old, head) != old:
            it["events"].append({"event": "head_ref_force_pushed", "created_at": now()})
            for review in it["reviews"]:
                review["commit_id"] = head
        it["head"] = head
    return it


def as_issue(it):
    shown = {key: it.get(key) for key in ("number", "state", "state_reason", "closed_at", "labels")}
    return {**shown, "pull_request": {"merged_at": it.get("merged_at")}} if "base" in it else shown


def as_pull(it):
    repository = {"id": 1, "default_branch": "main", "clone_url": WEB}
    source = repository if it["source"] == REPOSITORY else {"id": 2, "clone_url": it["source"]}
    return {
        "number": it["number"], "state": it["state"], "user": account(it["login"]),
        "html_url": f"{WEB}/pull/{it['number']}",
        "base": {"ref": it["base"], "repo": repository},
        **({"stack": {"base": {"ref": "main"}}} if it["base"].startswith("layer") else {}),
        "head": {"ref": it["branch"], "sha": it["head"], "repo": source},
    }


@route("GET", "/user")
def get_user(login, body):
    if login.endswith("[bot]"):
        raise Refusal(403, "Resource not accessible by integration")
    return 200, account(login)


def new_ticket(login, **more):
    number = len(tickets) + 1
    tickets[number] = dict(number=number, state="open", login=login, labels=[], **more)
    return ticket(str(number))


@route("POST", "/issues")
def open_issue(login, body):
    return 201, as_issue(new_ticket(login))


@route("POST", "/pulls")
def open_pull(login, body):
    owner, _, branch = body["head"].rpartition(":")
    source = os.path.join(os.path.dirname(REPOSITORY), owner + ".git") if owner else REPOSITORY
    return 201, as_pull(new_ticket(login, base=body["base"], branch=branch, source=source,
                                   reviews=[], lines=[], events=[]))


@route("GET", "/pulls/{pull_number}")
def get_pull(login, body, number):
    return 200, as_pull(ticket(number))


@route("PATCH", "/pulls/{pull_number}")
def edit_pull(login, body, number):
    ticket(number).update(body)
    if "base" in body:
        ticket(number)["events"].append({"event": "base_ref_changed", "created_at": now()})
    return 200, as_pull(ticket(number))


@route("PUT", "/pulls/{pull_number}/merge")
def merge(login, body, number):
    it = ticket(number)
    if statuses.get(it["head"], {}).get("git-loop", {}).get("state") != "success":
        raise Refusal(405, 'Required status check "git-loop" is expected.')
    scratch, method = os.path.join(FOLDER, "merging"), body["merge_method"]
    git("worktree", "add", "-q", "--detach", scratch, it["head" if method == "rebase" else "base"])
    if method == "rebase":
        git("-C", scratch, "rebase", "-q", "--force-rebase", it["base"])
    else:
        git("-C", scratch, "merge", "--squash" if method == "squash" else "--no-ff", "--no-commit", it["head"])
        git("-C", scratch, "commit", "-m", f"A title (#{number})")
    git("-C", scratch, "update-ref", "refs/heads/" + it["base"], "HEAD")
    git("worktree", "remove", scratch)
    it.update(state="closed", closed_at=now(), merged_at=now())
    return 200, {"merged": True}


@route("GET", "/pulls/{pull_number}/reviews")
def list_reviews(login, body, number):
    return 200, ticket(number)["reviews"]


@route("POST", "/pulls/{pull_number}/reviews")
def add_review(login, body, number):
    it, identity = ticket(number), next(numbers)
    state = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}
    it["reviews"].append({
        "id": identity, "user": account(login), "body": body.get("body", ""), "state": state[body["event"]],
        "commit_id": body.get("commit_id", it["head"]), "submitted_at": now(),
        "html_url": f"{WEB}/pull/{number}#pullrequestreview-{identity}"})
    for line in body.get("comments", []):
        it["lines"].append({"pull_request_review_id": identity, "path": line["path"], "body": line["body"],
                            "original_line": line["line"], "side": "RIGHT"})
    return 200, it["reviews"][-1]


@route("PUT", "/pulls/{pull_number}/reviews/{review_id}/dismissals")
def dismiss(login, body, number, identity):
    review = next(each for each in ticket(number)["reviews"] if each["id"] == int(identity))
    review["state"] = "DISMISSED"
    return 200, review


@route("POST", "/pulls/{pull_number}/requested_reviewers")
def request_reviews(login, body, number):
    it = ticket(number)
    if it["login"] in body["reviewers"]:
        raise Refusal(422, "Review cannot be requested from pull request author.")
    it["events"] += [{"event": "review_requested", "created_at": now()} for _ in body["reviewers"]]
    return 201, as_pull(it)


@route("GET", "/pulls/{pull_number}/comments")
def list_line_comments(login, body, number):
    return 200, ticket(number)["lines"]


@route("GET", "/issues")
def list_open(login, body):
    return 200, [as_issue(it) for it in tickets.values() if it["state"] == "open"]


@route("PATCH", "/issues/comments/{comment_id}")
def edit_comment(login, body, identity):
    comment = comments[int(identity)][1]
    comment.update(body=body["body"], updated_at=now())
    return 200, comment


@route("DELETE", "/issues/comments/{comment_id}")
def delete_comment(login, body, identity):
    if not comments.pop(int(identity), None):
        raise Refusal(404, "Not Found")
    return 204, None


@route("GET", "/issues/{issue_number}")
def get_issue(login, body, number):
    return 200, as_issue(ticket(number))


@route("PATCH", "/issues/{issue_number}")
def edit_issue(login, body, number):
    ticket(number).update(body, closed_at=now())
    return 200, as_issue(ticket(number))


@route("GET", "/issues/{issue_number}/timeline")
def list_events(login, body, number):
    return 200, ticket(number)["events"]


@route("GET", "/issues/{issue_number}/comments")
def list_comments(login, body, number):
    return 200, [comment for owner, comment in comments.values() if owner is ticket(number)]


@route("POST", "/issues/{issue_number}/comments")
def add_comment(login, body, number):
    if len(body["body"]) > 65536:
        raise Refusal(422, "Body is too long (maximum is 65536 characters)")
    identity, at = next(numbers), now()
    comments[identity] = ticket(number), {
        "id": identity, "user": account(login), "body": body["body"], "created_at": at, "updated_at": at,
        "html_url": f"{WEB}/pull/{number}#issuecomment-{identity}", "performed_via_github_app": None}
    return 201, comments[identity][1]


@route("POST", "/issues/{issue_number}/labels")
def add_labels(login, body, number):
    ticket(number)["labels"] += [{"name": name} for name in body["labels"]]
    return 200, ticket(number)["labels"]


@route("DELETE", "/issues/{issue_number}/labels/{name}")
def remove_label(login, body, number, name):
    ticket(number)["labels"].remove({"name": unquote(name)})
    return 200, ticket(number)["labels"]


@route("GET", "/labels")
def list_labels(login, body):
    return 200, labels


@route("POST", "/labels")
def make_label(login, body):
    labels.append(body)
    return 201, body


@route("GET", "/commits/{ref}/status")
def get_status(login, body, commit):
    return 200, {"statuses": list(statuses.get(commit, {}).values())}


@route("POST", "/statuses/{sha}")
def set_status(login, body, commit):
    if len(body["description"]) > 140:
        raise Refusal(422, "description is too long (maximum is 140 characters)")
    statuses.setdefault(commit, {})[body["context"]] = body
    return 201, body


class Handler(BaseHTTPRequestHandler):
    lock = threading.Lock()

    def log_message(self, *_):
        pass

    def fault(self):
        path = os.path.join(FOLDER, "faults")
        for line in open(path).read().splitlines() if os.path.exists(path) else []:
            status, pattern = line.split(" ", 1)
            if re.search(pattern, f"{self.command} {self.path}"):
                self.wait = int(status.endswith("/once"))
                if self.wait:
                    os.remove(path)
                return status.split("/")[0]
        return None

    def answer(self, path, body):
        token = self.headers.get("Authorization", "").split(" ")[-1]
        if not token.startswith("token-"):
            raise Refusal(401, "Bad credentials")
        for method, pattern, template, function in routes:
            found = pattern.match(path)
            if found and method == self.command:
                status, reply = function(token[len("token-"):], body, *found.groups())
                if API:
                    hold_to_description(method, template, body, status, reply)
                return status, reply
        raise Refusal(404, "Not Found")

    def read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        text, size = b"", 1
        while size:
            size = int(self.rfile.readline(), 16)
            text += self.rfile.read(size + 2)[:size]
        return text

    def serve(self):
        url, fault, link = urlsplit(self.path), self.fault(), None
        text = self.read_body()
        with self.lock:
            print(self.command, self.path, file=open(os.path.join(FOLDER, "calls"), "a"), flush=True)
            try:
                if fault and fault != "cut":
                    raise Refusal(int(fault), "Injected")
                status, reply = self.answer(url.path, json.loads(text) if text else None)
            except Refusal as refusal:
                status, reply = refusal.args[0], {"message": refusal.args[1]}
            page = int(parse_qs(url.query).get("page", ["1"])[0])
            if isinstance(reply, list) and self.command == "GET" and "unpaged" not in url.query:
                if len(reply) > page * PAGE:
                    link = f'<https://api.github.com{url.path}?page={page + 1}>; rel="next"'
                reply = reply[(page - 1) * PAGE:page * PAGE]
            data = b"" if reply is None else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        if fault and (self.wait or fault.startswith("5")):
            self.send_header("Retry-After", str(self.wait))
        if link:
            self.send_header("Link", link)
        self.end_headers()
        self.wfile.write(data[:len(data) // 2] if fault == "cut" else data)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = serve


socketserver.ThreadingUnixStreamServer(SOCKET, Handler).serve_forever()
