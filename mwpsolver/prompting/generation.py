"""What every way of running a language model has in common: it continues a chat, with a cache."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder, digest

_LOCK_SECONDS = 600

Chat = Sequence[dict[str, str]]
"""Messages with a `role` and a `content`, as chat templates and servers take them."""


class Sampling(NamedTuple):
    """How many replies to draw, and how."""

    samples: int
    temperature: float
    max_tokens: int
    seed: int


class Reply(NamedTuple):
    """One sampled reply, and whether it reached `max_tokens` before its end."""

    text: str
    is_cut_off: bool


class ChatModel(ABC):
    """A language model. A subclass defines `identity` and `generate`, and callers use `replies`."""

    @abstractmethod
    def identity(self) -> tuple[str, ...]:
        """Return what tells this model from any that would reply otherwise."""

    @abstractmethod
    def generate(self, chat: Chat, sampling: Sampling, done: int) -> Iterator[list[Reply]]:
        """Draw the replies from number `done` on, and yield them in groups as they are ready."""

    def replies(self, chat: Chat, sampling: Sampling) -> list[Reply]:
        """Return the replies to a chat. Each is stored as it arrives, and is never drawn again."""
        key, path = digest(self.identity(), chat, sampling), cache_folder("replies") / "replies.db"
        try:
            with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as db:
                db.execute(
                    "CREATE TABLE IF NOT EXISTS replies "
                    "(key, number, text, is_cut_off, PRIMARY KEY (key, number))"
                )
                number = len(_stored(db, key))
                missing = self.generate(chat, sampling, number) if number < sampling.samples else ()
                for group in missing:
                    rows = [(key, at, *reply) for at, reply in enumerate(group, number)]
                    with db:  # a parallel job may have stored its own first, and then those count
                        db.executemany("INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?)", rows)
                    number += len(group)
                return _stored(db, key)
        except sqlite3.DatabaseError as error:
            raise DataError(f"cannot use the cache of replies {path} ({error})") from error


def _stored(db: sqlite3.Connection, key: str) -> list[Reply]:
    rows = db.execute("SELECT text, is_cut_off FROM replies WHERE key = ? ORDER BY number", (key,))
    return [Reply(text, bool(is_cut_off)) for text, is_cut_off in rows]


def seed_for(chat: Chat, sampling: Sampling, number: int = 0) -> int:
    """Derive the seed of one draw, so that it does not depend on what was drawn before."""
    return int(digest(chat, sampling.seed, number)[:7], 16)
