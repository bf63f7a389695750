"""As much of the Hub as a push and a download need, on loopback and in memory."""

import base64
import hashlib
import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import yaml

TOKEN = "hf_dummy"
USER = "ida"


@dataclass
class Repo:
    private: bool
    files: dict = field(default_factory=dict)
    commits: int = 0

    @property
    def sha(self):
        return hashlib.sha1(repr((self.commits, self.files)).encode()).hexdigest()


class Hub(ThreadingHTTPServer):
    """`repos` is keyed by `owner/name` or `datasets/owner/name`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.branches = {}, {}, []
        self.refuses_commits = False


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, content, status=200, headers=()):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def route(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        known = self.headers.get("Authorization") == f"Bearer {TOKEN}"
        if self.command == "PUT":
            hub.blobs[hashlib.sha256(body).hexdigest()] = body
            return self.reply({})
        if self.command == "POST" and not known:
            return self.reply({"error": "Invalid credentials"}, 401)
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path == "/api/validate-yaml":
            metadata = next(yaml.safe_load_all(json.loads(body)["content"]))
            return self.reply({}, 200 if isinstance(metadata, dict) else 400)
        place = re.fullmatch(
            r"(?:/api)?(?:/models)?/((?:datasets/)?[^/]+/[^/]+?)(?:\.git)?(/.*)?", path
        )
        repo = place and hub.repos.get(place[1])
        if not repo or (repo.private and not known):
            return self.reply({"error": "Not found"}, 404, {"X-Error-Code": "RepoNotFound"})
        action, _, rest = (place[2] or "/revision")[1:].partition("/")
        if not hasattr(self, f"on_{action}"):
            return self.reply({"error": "Not found"}, 404)
        return getattr(self, f"on_{action}")(place[1], repo, rest, body)

    do_GET = do_HEAD = do_POST = do_PUT = route

    def create(self, request):
        prefix = "datasets/" if request.get("type") == "dataset" else ""
        name = f"{prefix}{request['organization'] or USER}/{request['name']}"
        status = 409 if name in self.server.repos else 200
        private = request.get("private") or request.get("visibility") == "private"
        self.server.repos.setdefault(name, Repo(private))
        self.reply({"url": f"{self.server.url}/{name}"}, status)

    def on_revision(self, name, repo, *_):
        siblings = [{"rfilename": path} for path in repo.files]
        name = name.removeprefix("datasets/")
        self.reply({"id": name, "private": repo.private, "sha": repo.sha, "siblings": siblings})

    def on_tree(self, _, repo, rest, __):
        folder = rest.partition("/")[2]
        entries = [
            {"type": "file", "path": path, "size": len(content), "oid": "0"}
            for path, content in repo.files.items()
            if path.startswith(folder)
        ]
        if folder and not entries:
            return self.reply({}, 404, {"X-Error-Code": "EntryNotFound"})
        return self.reply(entries)

    def on_branch(self, _, __, branch, ___):
        self.server.branches.append(branch)
        self.reply({})

    def on_preupload(self, _, __, ___, body):
        files = [
            {
                "path": path,
                "uploadMode": "lfs" if path.endswith((".safetensors", ".parquet")) else "regular",
                "shouldIgnore": False,
            }
            for path in (file["path"] for file in json.loads(body)["files"])
        ]
        self.reply({"files": files})

    def on_info(self, _, __, ___, body):
        upload = {"actions": {"upload": {"href": f"{self.server.url}/blob"}}}
        self.reply({"objects": [one | upload for one in json.loads(body)["objects"]]})

    def on_commit(self, name, repo, _, body):
        if self.server.refuses_commits:
            return self.reply({"error": "The storage is full"}, 400)
        for line in map(json.loads, body.splitlines()):
            kind, value = line["key"], line["value"]
            if kind == "file":
                repo.files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                repo.files[value["path"]] = self.server.blobs[value["oid"]]
            elif kind == "deletedFile":
                del repo.files[value["path"]]
        repo.commits += 1
        url = f"{self.server.url}/{name}/commit/{repo.sha}"
        return self.reply({"commitUrl": url, "commitOid": repo.sha})

    def on_resolve(self, _, repo, rest, __):
        headers = {"X-Repo-Commit": repo.sha}
        if (content := repo.files.get(rest.partition("/")[2])) is None:
            return self.reply({}, 404, headers | {"X-Error-Code": "EntryNotFound"})
        return self.reply(content, 200, headers | {"ETag": hashlib.sha1(content).hexdigest()})
