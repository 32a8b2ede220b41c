"""Stands in for a build, so that a syntax error is reported once and not by every case."""

import sys


def check(path: str) -> None:
    with open(path, "rb") as source:
        text = source.read()
    try:
        compile(text, path, "exec")
    except (SyntaxError, ValueError) as error:
        # Importing this takes longer than all the rest.
        import traceback

        sys.exit("".join(traceback.format_exception_only(type(error), error)))


check(sys.argv[1])
