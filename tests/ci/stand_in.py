"""The few endpoints of GitHub and GitLab that the scripts call, served on loopback.

Paging and errors follow GitHub's "Using pagination in the REST API" and "Troubleshooting the REST
API", and GitLab's "REST API" and "Notes API".
"""

from __future__ import annotations

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

BOT = "github-actions[bot]"
USER_IDS = {BOT: 1, "visitor": 2}
WRITE_TOKEN, READ_TOKEN = "may-write", "may-read"


@dataclass
class Comment:
    author: str
    body: str


class StandIn(HTTPServer):
    """It has one pull request, number 7. A comment's id is its index."""

    def __init__(self, handler: type[Api]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments: list[Comment] = []
        self.broken_page = 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()


class Api(BaseHTTPRequestHandler):
    server: StandIn
    list_path: str
    item_path: str
    update_method: str
    page_size: int
    body_limit: int
    forbidden: dict[str, str]
    too_long: tuple[int, dict[str, Any]]

    def token(self) -> str:
        raise NotImplementedError

    def viewer(self, path: str) -> dict[str, Any] | None:
        raise NotImplementedError

    def listed(self, query: dict[str, str]) -> list[dict[str, Any]]:
        raise NotImplementedError

    def reply(self, status: int, content: object, link: str = "") -> None:
        data = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        if link:
            self.send_header("Link", link)
        self.end_headers()
        self.wfile.write(data)

    def send_page(self, query: dict[str, str]) -> None:
        page = int(query.get("page", 1))
        size = min(int(query.get("per_page", self.page_size)), 100)
        if page == self.server.broken_page:
            return self.reply(500, {"message": "Server Error"})
        items = self.listed(query)
        following = f"{self.server.url}{self.list_path}?{urlencode({**query, 'page': page + 1})}"
        link = f'<{following}>; rel="next"' if page * size < len(items) else ""
        self.reply(200, items[(page - 1) * size : page * size], link)

    def write(self, index: int, body: str) -> None:
        comments = self.server.comments
        if self.token() != WRITE_TOKEN:
            self.reply(403, self.forbidden)
        elif len(body) > self.body_limit:
            self.reply(*self.too_long)
        elif index == len(comments):
            comments.append(Comment(BOT, body))
            self.reply(201, {"id": index})
        else:
            # Whoever may write to a repository may also edit the comments of others.
            comments[index].body = body
            self.reply(200, {"id": index})

    def route(self) -> None:
        url = urlsplit(self.path)
        sent = self.read_body()
        item = re.fullmatch(self.item_path + r"/(\d+)", url.path)
        if self.token() not in (WRITE_TOKEN, READ_TOKEN):
            self.reply(401, {"message": "Unauthorized"})
        elif viewer := self.viewer(url.path):
            self.reply(200, viewer)
        elif (self.command, url.path) == ("GET", self.list_path):
            self.send_page(dict(parse_qsl(url.query)))
        elif (self.command, url.path) == ("POST", self.list_path):
            self.write(len(self.server.comments), json.loads(sent)["body"])
        elif self.command == self.update_method and item:
            self.write(int(item[1]), json.loads(sent)["body"])
        else:
            self.reply(404, {"message": "Not Found"})

    def read_body(self) -> bytes:
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return body

    do_GET = do_POST = do_PATCH = do_PUT = route

    def log_message(self, format: str, *args: Any) -> None:
        pass


class GitHubApi(Api):
    list_path = "/repos/team/project/issues/7/comments"
    item_path = "/repos/team/project/issues/comments"
    update_method = "PATCH"
    page_size = 30
    # The manual gives no limit. This is the one that the service's own error names.
    body_limit = 65536
    forbidden = {"message": "Resource not accessible by integration"}
    too_long = (422, {"message": "Validation Failed", "errors": [{"code": "unprocessable"}]})

    def token(self) -> str:
        return self.headers.get("Authorization", "").partition(" ")[2]

    def viewer(self, path: str) -> dict[str, Any] | None:
        is_query = (self.command, path) == ("POST", "/graphql")
        return {"data": {"viewer": {"login": BOT}}} if is_query else None

    def listed(self, query: dict[str, str]) -> list[dict[str, Any]]:
        return [
            {"id": index, "user": {"login": comment.author}, "body": comment.body}
            for index, comment in enumerate(self.server.comments)
        ]


class GitLabApi(Api):
    list_path = item_path = "/projects/3/merge_requests/7/notes"
    update_method = "PUT"
    page_size = 20
    body_limit = 1_000_000
    forbidden = {"message": "403 Forbidden"}
    too_long = (400, {"message": "400 Bad request"})

    def token(self) -> str:
        return self.headers.get("PRIVATE-TOKEN", "")

    def viewer(self, path: str) -> dict[str, Any] | None:
        return {"id": USER_IDS[BOT]} if (self.command, path) == ("GET", "/user") else None

    def listed(self, query: dict[str, str]) -> list[dict[str, Any]]:
        notes = [
            {"id": index, "author": {"id": USER_IDS[comment.author]}, "body": comment.body}
            for index, comment in enumerate(self.server.comments)
        ]
        return notes if query.get("sort") == "asc" else notes[::-1]
