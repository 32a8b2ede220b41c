"""Gradescope's decorators, which work whether or not its package is installed."""

from __future__ import annotations

import os
import sys
import types
from collections.abc import Callable
from typing import Any

from .setting import ROOT


class Score:
    """What a test with Gradescope's `@partial_credit` has given."""

    given: float | None = None


def provide_gradescope() -> None:
    def marking(**marks: object) -> Callable[[Any], Any]:
        def mark(test: Any) -> Any:
            test.__dict__.update(marks)
            return test

        return mark

    def passing(name: str, taker: Callable[[Any], object], **marks: object) -> Callable[[Any], Any]:
        import functools

        return lambda test: marking(**marks)(
            functools.wraps(test)(lambda *it, **more: test(*it, **{**more, name: taker}))
        )

    def absent(paths: list[str], base: str = ROOT) -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(ROOT, path))]

    def set_score(score: float) -> None:
        Score.given = score

    contents: dict[str, dict[str, object]] = {
        "": {},
        ".autograder_utils": {},
        ".autograder_utils.files": {"check_submitted_files": absent, "SUBMISSION_BASE": ROOT},
        ".autograder_utils.json_test_runner": {"JSONTestRunner": object},
        ".autograder_utils.decorators": {
            "weight": lambda val: marking(__weight__=val),
            "visibility": lambda val: marking(__visibility__=val),
            "hide_errors": lambda val="Test failed": marking(__hide_errors__=val),
            "number": lambda val: marking(),
            "tags": lambda *_: marking(),
            "partial_credit": lambda weight: passing("set_score", set_score, __weight__=weight),
            "leaderboard": lambda *_, **__: passing("set_leaderboard_value", id, __weight__=0),
        },
    }
    for suffix, names in contents.items():
        module = types.ModuleType("gradescope_utils" + suffix)
        module.__dict__.update(names, __path__=[])
        sys.modules[module.__name__] = module
        parent, _, own = module.__name__.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, module)
