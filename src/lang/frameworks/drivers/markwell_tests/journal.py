"""Writes the journal."""

from __future__ import annotations

import contextlib
import os
import re
import sys

from .setting import ROOT

JOURNAL = os.open(os.environ.pop("MARKWELL_JOURNAL"), os.O_WRONLY | os.O_APPEND)
STDOUT = os.dup(1)
MOST_CHARACTERS = 20_000


def clean(value: object) -> str:
    return re.sub("[\x1d-\x1f]", "?", str(value)[:MOST_CHARACTERS]).replace(ROOT + "/", "")


def write(kind: str, **fields: object) -> None:
    words = [kind, *(f"{key}={clean(it)}" for key, it in fields.items() if it is not None)]
    end = "\x1d" if kind == "test" else "\x1e"
    os.write(JOURNAL, ("\x1f".join(words) + end).encode(errors="replace"))


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with contextlib.suppress(Exception):
            if stream:
                stream.flush()
