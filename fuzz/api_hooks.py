"""Hooks for scripts/fuzz-api. Made-up ids would stop at 404, so most requests get real ones."""

import functools
import http.client
import json
import os
import random
import uuid
from typing import Any

import schemathesis

ADDRESS, TOKEN = os.environ["FUZZED_ADDRESS"], os.environ["FUZZED_TOKEN"]
REAL_SHARE = 0.8


def ask(path: str, body: object = None, method: str = "POST") -> Any:
    connection = http.client.HTTPConnection(ADDRESS)
    method, text = ("GET", None) if body is None else (method, json.dumps(body))
    connection.request(method, f"/api/v1{path}", text, {"authorization": f"Bearer {TOKEN}"})
    reply = connection.getresponse()
    answer = json.load(reply)
    assert reply.status < 300, answer
    return answer


GAMES = ask("/games")["items"]
CONTEST = next(game for game in GAMES if "online" in (game["contest"] or {}).get("modes", []))
CONTEST_LEVEL = CONTEST["levels"][0]


def game() -> str:
    return random.choice(GAMES)["id"]


def shipped() -> str:
    return random.choice(GAMES)["levels"][0]


def draft() -> str:
    return ask(f"/levels/{shipped()}/remix", {})["level"]["id"]


def published() -> str:
    level = ask(f"/levels/{CONTEST_LEVEL}/remix", {})["level"]["id"]
    return ask(f"/levels/{level}/publish", {})["id"]


def session(level: str | None = None) -> str:
    return ask("/sessions", {"level": level or shipped()})["id"]


def finished(level: str | None = None) -> str:
    opened = session(level)
    ask(f"/sessions/{opened}/actions", {"seq": 0, "action": {"type": "resign"}})
    return opened


def invitation() -> str:
    online = ask("/sessions", {"level": CONTEST_LEVEL, "options": {"mode": "online"}})
    return online["contest"]["invitation"]


def playtest() -> str:
    return ask(f"/levels/{draft()}/playtests", {})["code"]


def guest() -> str:
    return ask("/guests", {})["id"]


def revised() -> str:
    """A level with two revisions, each of them played."""
    level = published()
    finished(level)
    own = ask(f"/drafts/{level}")
    text = json.dumps(json.loads(own["text"]) | {"name": "Revised"})
    ask(f"/drafts/{level}", {"version": own["level"]["version"], "text": text}, "PUT")
    ask(f"/levels/{level}/publish", {})
    finished(level)
    return level


def query() -> str:
    # Saving under a name that is taken would give an id that another operation may delete.
    return ask("/analytics/queries", {"name": uuid.uuid4().hex, "sql": ""})["id"]


def dashboard() -> str:
    return ask("/analytics/dashboards", {"name": "One", "queries": [query()]})["id"]


def position() -> str:
    finished()
    return ask("/analytics/query", {"sql": "SELECT position FROM actions LIMIT 1"})["rows"][0][0]


# What can fill the variable that follows each path.
MAKERS = {
    "/games": [game],
    "/levels": [shipped, draft, published, revised],
    "/drafts": [draft],
    "/dailies": [lambda: "today"],
    "/sessions": [session, finished],
    "/replays": [finished],
    "/invitations": [invitation],
    "/playtests": [playtest],
    "/collections": [lambda: ask("/collections", {"name": "One", "levels": []})["id"]],
    "/admin/packs": [lambda: ask("/collections", {"name": "One", "levels": []})["id"]],
    "/admin/levels": [published],
    "/admin/players": [guest],
    "/analytics/queries": [query],
    "/analytics/dashboards": [dashboard],
    "/analytics/jobs": [lambda: ask("/analytics/jobs", {"sql": "SELECT 1"})["id"]],
    "/analytics/positions": [position],
    "/analytics/tables": [lambda: "sessions"],
}


@functools.cache
def real_ids(operation: str, family: str) -> list[str]:
    """Each operation has things of its own, so that what one deletes is not missed by the next."""
    return [make() for make in MAKERS[family] for _ in range(3)]


@schemathesis.hook
def before_call(context: Any, case: Any, kwargs: dict[str, Any]) -> None:
    path = case.operation.path.removeprefix("/api/v1")
    family = path.split("/{")[0]
    # A real stream of events would never end.
    if random.random() > REAL_SHARE or path.endswith("/events"):
        return
    if family in MAKERS:
        for name in case.path_parameters or {}:
            case.path_parameters[name] = random.choice(real_ids(case.operation.label, family))
    for fields in (case.body, case.query):
        for name, make in (("game", game), ("level", shipped)):
            if isinstance(fields, dict) and isinstance(fields.get(name), str):
                fields[name] = make()
    if path.endswith("/comparison") and isinstance(case.query, dict):
        case.query.update(first=1, second=2)
