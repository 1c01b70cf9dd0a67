#!/usr/bin/env python3
"""Plays any of Turnstone's games at random. Put your own ideas into `choose`.

    turnstone simulate ctf-small --program "python3 examples/bot.py"

It reads an observation on each line of standard input, and answers with an action.
docs/outside-bots.md describes both.
"""

import json
import os
import random
import sys
from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]

# Chance alone may never end a puzzle.
MOST_ACTIONS = 300


class PartList(TypedDict):
    field: str
    most: int
    groups: list[list[Json]]


class Parts(TypedDict):
    type: str
    lists: list[PartList]


class Observation(TypedDict):
    game: str
    seat: int
    status: Literal["playing", "won", "lost", "draw"]
    board: Json
    view: Json
    events: list[Json]
    legal: list[Json] | None
    parts: NotRequired[Parts]
    refused: NotRequired[str]
    reason: NotRequired[str]


def build(parts: Parts) -> Json:
    """Fills each list with one item from each of some of its groups."""
    action: Json = {"type": parts["type"]}
    for part in parts["lists"]:
        groups = random.sample(part["groups"], random.randint(0, part["most"]))
        action[part["field"]] = [random.choice(group) for group in groups]
    return action


def choose(seen: Observation) -> Json:
    legal = seen["legal"]
    if legal is None:
        return build(seen["parts"])
    # By type first, or Reactor's many walks would crowd out its work.
    kind = random.choice(sorted({action["type"] for action in legal}))
    return random.choice([action for action in legal if action["type"] == kind])


def main() -> None:
    random.seed(os.environ.get("TURNSTONE_GAME_NUMBER"))
    for count, line in enumerate(sys.stdin):
        seen: Observation = json.loads(line)
        if "refused" in seen:
            sys.exit(f"refused: {seen['reason']}")
        if seen["status"] != "playing":
            return
        gives_up = count >= MOST_ACTIONS or seen["legal"] == []
        print(json.dumps({"type": "resign"} if gives_up else choose(seen)), flush=True)


if __name__ == "__main__":
    main()
