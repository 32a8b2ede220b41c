"""Runs tests with pytest."""

from __future__ import annotations

import os
import pdb  # noqa: F401, T100 (pytest imports this late, and a student's code.py would break it)
import sys
from collections.abc import Iterator
from typing import Any

import pytest

from .events import begin, end, fail
from .imports import find_students_modules, lenient_imports
from .journal import clean, write
from .setting import ROOT, SETTINGS, TEST_FILES, WANTED


def run_pytest() -> None:
    stdout = sys.stdout

    class Plugin:
        pair: tuple[object, object] | None = None

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_load_initial_conftests(self) -> Iterator[None]:
            find_students_modules()
            write("open", id="")
            with lenient_imports():
                outcome: Any = yield
            if outcome.excinfo:
                error = outcome.excinfo[1]
                fail(error.__cause__ or error)
            end()

        def pytest_sessionstart(self) -> None:
            sys.stdout = stdout

        @pytest.hookimpl(hookwrapper=True)
        def pytest_make_collect_report(self, collector: Any) -> Iterator[None]:
            if not isinstance(collector, pytest.Module) or not collector.nodeid.endswith(".py"):
                yield
                return
            write("open", id=f"{collector.nodeid}::")
            collect = collector.collect

            def guarded() -> list[Any]:
                try:
                    return list(collect())
                except pytest.skip.Exception:
                    write("fail", status="skipped")
                except BaseException as error:  # noqa: BLE001
                    is_wrapped = isinstance(error, collector.CollectError)
                    fail((error.__cause__ if is_wrapped else None) or error)
                return []

            collector.collect = guarded  # type: ignore[method-assign]
            with lenient_imports():
                yield
            end()

        @pytest.hookimpl(trylast=True)
        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            items[:] = [it for it in items if not WANTED or clean(it.nodeid) in WANTED]

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_protocol(self, item: Any) -> Iterator[None]:
            self.pair = None
            function = getattr(item, "function", None)
            begin(item.nodeid, item.nodeid.split("::", 1)[-1], function)
            outcome: Any = yield
            # `pytest.exit` and Ctrl-C go past the test's report.
            if outcome.excinfo:
                write("fail", status="exited")
            end(function)

        def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
            self.pair = (left, right) if op in ("==", "is") else None

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
            outcome: Any = yield
            record(outcome.get_result(), item, call)

        def pytest_exception_interact(self, node: Any, call: Any, report: Any) -> None:
            # A failed subtest comes only this way.
            if isinstance(node, pytest.Item):
                record(report, node, call)

    def record(report: Any, item: Any, call: Any) -> None:
        if report.skipped or hasattr(report, "wasxfail"):
            write("fail", status="skipped")
        elif report.failed and hasattr(report.longrepr, "errorstring"):
            # A fixture was not found.
            write("fail", status="failed", message=report.longrepr.errorstring.splitlines()[0])
        elif report.failed and call.excinfo:
            fail(call.excinfo.value, getattr(item, "function", None), plugin.pair)
        elif report.failed:
            write("fail", status="failed", message=report.longrepr)

    plugin = Plugin()
    options = ["-c", SETTINGS or os.devnull, "--rootdir", ROOT, "--confcutdir", ROOT]
    options += ["-p", "no:cacheprovider", "--capture=no", "--tb=native", "--color=no"]
    # pytest keeps this stream for its own report, which nobody reads.
    with open(os.devnull, "w") as sys.stdout:
        pytest.main([*options, "--continue-on-collection-errors", *TEST_FILES], [plugin])
    sys.stdout = stdout
