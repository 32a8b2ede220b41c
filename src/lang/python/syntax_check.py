"""Stands in for a build, so that a syntax error is reported once and not by every case.

It also compiles the larger modules, which each case would otherwise do again.
"""

import os
import sys

# A smaller module compiles in less than a millisecond, and larger ones could fail the build.
FEWEST_BYTES, MOST_BYTES, MOST_BYTES_IN_ALL = 1 << 10, 1 << 20, 4 << 20
# Python uses a file with these flags only while the source has the hash that follows them.
CHECKED_HASH = b"\3\0\0\0"


def read(path: str) -> bytes:
    with open(path, "rb") as source:
        return source.read()


def keep(path: str, text: bytes, code: object) -> None:
    importing = sys.modules["_frozen_importlib_external"]
    magic, cache = importing.MAGIC_NUMBER, importing.cache_from_source(path)
    digest = sys.modules["_imp"].source_hash(int.from_bytes(magic, "little"), text)
    os.makedirs(os.path.dirname(cache), exist_ok=True)
    with open(cache, "wb") as file:
        file.write(magic + CHECKED_HASH + digest + sys.modules["marshal"].dumps(code))


def check(path: str) -> object:
    try:
        return compile(read(path), path, "exec")
    except (SyntaxError, ValueError) as error:
        # Importing this takes longer than all the rest.
        import traceback

        sys.exit("".join(traceback.format_exception_only(type(error), error)))


def compile_modules(main: str, main_code: object) -> None:
    paths = [os.path.join(folder, name) for folder, _, names in os.walk(".") for name in names]
    left = MOST_BYTES_IN_ALL
    # Only the start's warnings are the build's.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    for path in sorted(paths):
        size = os.lstat(path).st_size if path.endswith(".py") else 0
        if FEWEST_BYTES <= size <= min(MOST_BYTES, left):
            left -= size
            try:
                text = read(path)
                keep(path, text, main_code if path == main else compile(text, path, "exec"))
            except Exception:  # noqa: BLE001, S112
                # The run that imports it meets the same error, and shows it.
                continue


compile_modules(sys.argv[1], check(sys.argv[1]))
