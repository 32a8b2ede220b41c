"""Runs a course's pytest or unittest tests, and keeps their journal.

The arguments are the framework, pytest's settings file, and then the course's files, each behind a sign:
`+` if it holds tests, or else `-`. Stdin lists the tests to run. If it is empty, all of them run.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import importlib
import os
import re
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

ROOT = os.getcwd()
JOURNAL = os.open(os.environ.pop("MARKWELL_JOURNAL"), os.O_WRONLY | os.O_APPEND)
STDOUT = os.dup(1)
WANTED = set(sys.stdin.read().split("\x1e")) - {""}
FRAMEWORK, SETTINGS, *GIVEN = sys.argv[1:]
COURSE = {os.path.join(ROOT, path[1:]) for path in GIVEN}
TEST_FILES = [
    path[1:]
    for path in GIVEN
    if path.startswith("+") and (not WANTED or any(it.startswith(path[1:] + "::") for it in WANTED))
]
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


class MissingName(BaseException):
    """No test may catch this as the exception that it hoped for."""


class Missing:
    """Stands for a name that a test file imports, and that the student's module lacks."""

    def __init__(self, name: str, module: types.ModuleType) -> None:
        self.__dict__.update(lacked=name, lacker=module)

    def fail(self, *_: object, **__: object) -> Any:
        write("fail", status="missing", message=self.lacked, known=names_in(self.lacker))
        raise MissingName(self.lacked)

    def __getattr__(self, name: str) -> Any:
        # The frameworks look at every name in a test file.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self.fail()

    __call__ = __eq__ = __getitem__ = __iter__ = __len__ = __instancecheck__ = fail
    __hash__ = object.__hash__


def names_in(owner: object) -> str:
    return " ".join(name for name in dir(owner) if not name.startswith("__"))


def is_students(path: object) -> bool:
    return isinstance(path, str) and path.startswith(ROOT + "/") and path not in COURSE


def syntax_of(path: str) -> ast.Module:
    with open(path, "rb") as source:
        return ast.parse(source.read())


@contextlib.contextmanager
def lenient_imports() -> Iterator[None]:
    """Lets a test file load although it imports a name that the student has yet to write."""
    strict = builtins.__import__

    def lenient(*arguments: Any, **options: Any) -> Any:
        module = strict(*arguments, **options)
        names = arguments[3] if len(arguments) > 3 else None
        if not names or not is_students(getattr(module, "__file__", None)):
            return module
        user = sys._getframe(1)
        path = user.f_code.co_filename
        if path not in COURSE or all(it == "*" or hasattr(module, it) for it in names):
            return module
        # An import inside a `try` may be meant to fail.
        plain = (it for it in syntax_of(path).body if isinstance(it, ast.ImportFrom))
        if all(it.lineno != user.f_lineno for it in plain):
            return module
        found = {it: getattr(module, it, Missing(it, module)) for it in names}
        return types.SimpleNamespace(**found)

    builtins.__import__ = lenient
    try:
        yield
    finally:
        builtins.__import__ = strict


def find_students_modules() -> None:
    """This comes only after the framework's own import, so that no file can stand in for it."""
    sys.path.insert(0, ROOT)
    for folder, inner, names in os.walk(ROOT):
        inner.sort()
        is_plain = folder != ROOT and "__init__.py" not in names
        if is_plain and any(name.endswith(".py") for name in names):
            sys.path.append(folder)


class Score:
    """What a test with Gradescope's `@partial_credit` has given."""

    given: float | None = None


def provide_gradescope() -> None:
    """Makes Gradescope's decorators work, whether or not its package is installed."""

    def marking(**marks: object) -> Callable[[Any], Any]:
        def mark(test: Any) -> Any:
            test.__dict__.update(marks)
            return test

        return mark

    def passing(name: str, taker: Callable[[Any], None], **marks: object) -> Callable[[Any], Any]:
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


def used_names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from used_names(inner)


def begin(test_id: str, name: str, function: Any) -> None:
    Score.given = None
    flush()
    os.write(STDOUT, b"\x1e")
    write(
        "test",
        id=test_id,
        name=name,
        description=" ".join((getattr(function, "__doc__", "") or "").split("\n\n")[0].split()),
        weight=getattr(function, "__weight__", None),
        visibility=getattr(function, "__visibility__", None),
    )
    # A test such as `assert callable(peek)` would otherwise pass on what stands for `peek`.
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if hasattr(function, "__code__"):
        for value in map(function.__globals__.get, used_names(function.__code__)):
            if type(value) is Missing:
                with contextlib.suppress(MissingName):
                    value.fail()


def end(function: Any = None) -> None:
    write("end", score=Score.given if function else None)


def shown(value: object) -> str:
    try:
        return re.sub(r" at 0x[0-9a-f]+>", ">", repr(value))
    except Exception:
        return f"<{type(value).__name__}>"


def is_expectation(node: ast.expr) -> bool:
    """Whether this side of a comparison is a literal, or is named as what the test expects."""
    names = [it.id.lower() for it in ast.walk(node) if isinstance(it, ast.Name)]
    return not names or any(it.startswith(("expect", "want", "correct")) for it in names)


def values(pair: Any, path: str, line: int) -> dict[str, str]:
    """Python's frameworks leave open which side is expected. It is usually the second."""
    actual, expected = pair
    for node in ast.walk(syntax_of(path)):
        sides: list[ast.expr] = []
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare):
            sides = [node.test.left, *node.test.comparators]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            sides = node.value.args
        if len(sides) > 1 and isinstance(node, ast.stmt):
            is_here = node.lineno <= line <= (node.end_lineno or 0)
            if is_here and is_expectation(sides[0]) and not is_expectation(sides[1]):
                expected, actual = pair
    if isinstance(expected, str) and isinstance(actual, str) and "\n" in expected + actual:
        return {"expected": expected, "actual": actual}
    return {"expected": shown(expected), "actual": shown(actual)}


def fail(error: BaseException, function: Any = None, pair: Any = None) -> None:
    """Records why the test or the file that is running has failed."""
    import traceback

    if hasattr(function, "__hide_errors__"):
        return write("fail", status="failed", message=function.__hide_errors__)
    frames = list(traceback.walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    ours = [place for place in places if place[0].startswith(ROOT + "/")]
    path, line = next((it for it in reversed(ours) if it[0] in COURSE), ("", 0))
    is_the_tests = bool(ours) and ours[-1][0] in COURSE
    where: dict[str, object] = {"file": path, "line": line}
    lacked = getattr(error, "name", None) if isinstance(error, (AttributeError, NameError)) else None
    if isinstance(error, SyntaxError) and is_students(error.filename):
        said = "".join(traceback.format_exception_only(type(error), error))
        write("fail", status="uncompiled", message=said)
    elif isinstance(error, SystemExit):
        write("fail", status="exited", trace=trace_of(error, ours), **where)
    elif lacked and is_the_tests and places[-1] == ours[-1] and is_lacked_by_student(error):
        known = " ".join(frames[-1][0].f_globals)
        if isinstance(error, AttributeError):
            known = names_in(error.obj)
        write("fail", status="missing", message=lacked, known=known, **where)
    elif is_the_tests and (isinstance(error, AssertionError) or type(error).__name__ == "Failed"):
        message = re.sub(r" at 0x[0-9a-f]+>", ">", str(error))
        # With two values, the diff says what the framework would, and only the author's words stay.
        checks = [it for it, _ in frames if "__unittest" in it.f_globals]
        check = next((it for it in checks if it.f_code.co_name.startswith("assert")), None)
        if check and re.fullmatch(r"assert(?!Not|Count).*Equal", check.f_code.co_name):
            pair = [check.f_locals.get(name) for name in check.f_code.co_varnames[1:3]]
            message = str(check.f_locals.get("msg") or "")
        elif pair and not check:
            message = re.split(r"(?:^|\n)assert ", message)[0]
        else:
            pair = None
        where.update(values(pair, path, line) if pair else {})
        write("fail", status="failed", message=message, **where)
    else:
        write("fail", status="threw", trace=trace_of(error, ours), **where)


def is_lacked_by_student(error: BaseException) -> bool:
    """Whether a missing attribute is one of the student's modules, classes or objects."""
    if not isinstance(error, AttributeError):
        return True
    owner = error.obj
    if not isinstance(owner, types.ModuleType):
        owner = sys.modules.get((owner if isinstance(owner, type) else type(owner)).__module__)
    return is_students(getattr(owner, "__file__", None))


def trace_of(error: BaseException, places: list[tuple[str, int]]) -> str:
    """A traceback as Python prints it, without the frameworks' frames."""
    import traceback

    lines = [f'  File "{path}", line {line}\n' for path, line in places[-50:]]
    said = traceback.format_exception_only(type(error), error)
    return "".join(["Traceback (most recent call last):\n", *lines, *said])


def run_unittest() -> None:
    import unittest

    def method_of(test: Any) -> Any:
        return getattr(test, getattr(test, "_testMethodName", ""), None)

    def flattened(suite: Any) -> Iterator[Any]:
        for each in suite:
            yield from flattened(each) if isinstance(each, unittest.TestSuite) else [each]

    class Result(unittest.TestResult):
        def __init__(self, path: str) -> None:
            super().__init__()
            self.path = path
            self.has_passed = False

        def startTest(self, test: unittest.TestCase) -> None:
            begin(f"{self.path}::{name_of(test)}", name_of(test), method_of(test))

        def addSuccess(self, test: unittest.TestCase) -> None:
            self.has_passed = True

        def stopTest(self, test: unittest.TestCase) -> None:
            # Ctrl-C ends a test without any result.
            if not self.has_passed:
                write("fail", status="exited")
            self.has_passed = False
            end(method_of(test))

        def addError(self, test: unittest.TestCase, err: Any) -> None:
            fail(err[1], method_of(test))

        addFailure = addExpectedFailure = addError

        def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
            if err:
                self.addError(test, err)

        def addSkip(self, test: unittest.TestCase, reason: str) -> None:
            write("fail", status="skipped", message=reason)

        def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
            write("fail", status="skipped")

    def name_of(test: Any) -> str:
        is_method = getattr(test, "_testMethodName", "runTest") != "runTest"
        return f"{type(test).__name__}.{test._testMethodName}" if is_method else str(test.id())

    def expecting_failure(test: Any) -> bool:
        return bool(getattr(method_of(test), "__unittest_expecting_failure__", False))

    find_students_modules()
    for path in TEST_FILES:
        write("open", id=f"{path}::")
        try:
            with lenient_imports():
                module = load(path)
            tests = list(flattened(unittest.defaultTestLoader.loadTestsFromModule(module)))
            tests = [it for it in tests if not WANTED or f"{path}::{name_of(it)}" in WANTED]
            run_classes(path, [it for it in tests if not expecting_failure(it)], Result(path))
        except BaseException as error:
            fail(error)
        end()


def run_classes(path: str, tests: list[Any], result: Any) -> None:
    """Gives each class a scope, so that a failure in its `setUpClass` costs only its tests."""
    import unittest

    class Scoped(unittest.TestSuite):
        is_open = False

        def _handleClassSetUp(self, test: Any, result: Any) -> None:
            if type(test) is not getattr(result, "_previousTestClass", None):
                self.close()
                if not getattr(result, "_moduleSetUpFailed", False):
                    write("open", id=f"{path}::{type(test).__name__}.")
                    self.is_open = True
            super()._handleClassSetUp(test, result)  # type: ignore[misc]

        def close(self) -> None:
            if self.is_open:
                end()
            self.is_open = False

    suite = Scoped(tests)
    try:
        suite.run(result)
    except KeyboardInterrupt:
        pass
    except BaseException as error:
        fail(error)
    suite.close()


def load(path: str) -> types.ModuleType:
    """Imports a test file as a member of its package, if it lies in one."""
    folder, name = os.path.split(os.path.join(ROOT, path[: -len(".py")]))
    while folder != ROOT and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    if getattr(sys.modules.get(name), "__file__", None) != os.path.join(ROOT, path):
        sys.modules.pop(name, None)
    return importlib.import_module(name)


def run_pytest() -> None:
    import pytest

    stdout = sys.stdout

    class Plugin:
        pair: tuple[object, object] | None = None

        @pytest.hookimpl(tryfirst=True)
        def pytest_load_initial_conftests(self) -> None:
            find_students_modules()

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
                except BaseException as error:
                    is_wrapped = isinstance(error, collector.CollectError)  # type: ignore[attr-defined]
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


del sys.path[0], sys.argv[1:]
if not any("gradescope_utils/" in path for path in GIVEN):
    provide_gradescope()
run_pytest() if FRAMEWORK == "pytest" else run_unittest()
flush()
# A thread that the student left running must not hold up the end.
os._exit(0)
