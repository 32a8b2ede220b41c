"""fork_server.py FOLDER SCRIPT MODULE_PATH: forks a new process for each run of a script.

This interpreter compiles the script and loads standard modules. It never runs a student's code, and
never sees a case. `runner/worker/fork_server.rs` is the other side, and describes the protocol.
"""

# Its job is to run a script, and to report whatever that raises.
# ruff: noqa: BLE001, S102

START = dict(globals(), __doc__=None)

import builtins
import io
import os
import sys

# A run that changes the built-in functions must not change this file's.
globals().update((name, it) for name, it in vars(builtins).items() if name[0] != "_")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

# Loading these shows in nothing that they do later. `random` seeds itself anew in each process.
PRELOADED = """__future__ abc array bisect collections collections.abc copy csv dataclasses datetime
decimal enum fractions functools heapq importlib.machinery itertools json math operator random re
statistics string textwrap time typing"""
SET_PARENT_DEATH_SIGNAL, SET_DUMPABLE, KILL, INTERRUPT = 1, 4, 9, 2
CLONE, CLONE_PARENT, CHILD_ENDED = {"x86_64": 56, "aarch64": 220, "riscv64": 220}, 0x8000, 17


def borrow(name: str) -> "Any":
    """Imports a module in such a way that a run does not find it imported."""
    is_new, module = name not in sys.modules, __import__(name)
    if is_new:
        del sys.modules[name]
    return module


def libc(name: str, *arguments: object) -> int:
    return int(ctypes.call_function(FUNCTIONS[name], arguments))


def preload(folder: str, is_wanted: bool) -> None:
    """Imports what the program does. It gives up if a file of the program could hide a module."""
    names: set[str] = set()
    wanted: list[str] = []
    for around, folders, files in os.walk(folder):
        names.update(folders, (name.split(".")[0] for name in files))
        for name in files:
            if is_wanted and name.endswith(".py"):
                with open(os.path.join(around, name), encoding="latin-1") as lines:
                    for line in lines:
                        if line.startswith(("import ", "from ")):
                            words = line.split("#")[0].replace(",", " ").split()
                            wanted += words[1:] if words[0] == "import" else words[1:2]
    for name in PRELOADED.split():
        if name in wanted and name.split(".")[0] not in names:
            __import__(name)
    loaded = {name.split(".")[0] for name in sys.modules} - {"__main__"}
    if names & (loaded | {"sitecustomize", "usercustomize"}):
        os._exit(0)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def compile_quietly(source: bytes, path: str) -> "CodeType | None":
    """`None` if there are warnings, which each run must print for itself."""
    source.decode()
    sys.stderr = said = io.StringIO()
    code = compile(source, path, "exec", dont_inherit=True)
    sys.stderr = sys.__stderr__
    return None if said.getvalue() else code


def room() -> int:
    try:
        return room() + 1
    except RecursionError:
        return 0


def lend_frames(count: int) -> None:
    """Gives the script back the depth of recursion that this file takes."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    limit = get_limit()

    def setrecursionlimit(new_limit: int, /) -> None:
        nonlocal limit
        set_limit(new_limit)
        limit = get_limit()
        set_limit(min(limit + count, 2**31 - 1))

    setrecursionlimit(limit)
    vars(sys).update(setrecursionlimit=setrecursionlimit, getrecursionlimit=lambda: limit)


def serve() -> None:
    """Returns only in a new process, whose parent is the worker. `os.fork` cannot ask for that."""
    clone = CLONE[os.uname().machine]
    before, in_child, in_parent = (
        PythonFunction(ctypes.dlsym(ctypes.dlopen(None), f"PyOS_{name}"))
        for name in ("BeforeFork", "AfterFork_Child", "AfterFork_Parent")
    )
    sys.stdout.flush()
    os.write(1, b"fork")
    while os.read(0, 1):
        before()
        child = libc("syscall", clone, CLONE_PARENT | CHILD_ENDED, 0, 0, 0, 0)
        if child == 0:
            in_child()
            return
        os.write(0, child.to_bytes(4, "big", signed=True))
        in_parent()
    os._exit(0)


def become_run() -> "CodeType | bytes":
    """Takes on the state in which a new interpreter would start the script."""
    request, [(_, _, streams)], _, _ = requests.recvmsg(1 << 16, sockets.CMSG_SPACE(12))
    while len(request) < 4 + int.from_bytes(request[:4], "big"):
        request += requests.recv(1 << 16)
    folder, limits, *words = request[4:].decode("utf-8", "surrogateescape").split("\0")
    libc("prctl", SET_PARENT_DEATH_SIGNAL, KILL, 0, 0, 0)
    libc("prctl", SET_DUMPABLE, 1, 0, 0, 0)
    os.chdir(folder)
    for limit in limits.split():
        resource, value = limit.split("=")
        libc("setrlimit", int(resource), int(value).to_bytes(8, sys.byteorder) * 2)
    requests.detach()
    for number, stream in enumerate(memoryview(streams).cast("i")):
        os.dup2(stream, number)
        os.close(stream)

    sys.argv = words[1:]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv = words
    path, code = os.path.join(folder, words[1]), CODE
    if MODULE_PATH:
        sys.path[:0] = dict.fromkeys(map(os.path.abspath, MODULE_PATH.split(":")))
    sys.path.insert(0, HOME if path == SCRIPT else os.path.dirname(os.path.realpath(path)))
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(START, __file__=path, __cached__=None)
    vars(main)["__loader__"] = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    # This one is a copy in the run's folder, which an earlier run of the case may have changed.
    source = SOURCE if path == SCRIPT else read(path)
    if code is None or source != SOURCE:
        return source
    sys.modules["_imp"]._fix_co_filename(code, path)
    return code


def flush() -> bool:
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:
        return False
    return True


def report(error: "BaseException | None") -> int:
    """Says what Python would of how the script ended. It gives the status, or minus a signal."""
    flush()
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) & 255 if abs(error.code or 0) < 2**63 else 255
        print(error.code, file=sys.stderr or sys.__stderr__)
        return 1
    if error is not None:
        frames = error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        vars(sys).update(last_type=type(error), last_value=error, last_traceback=frames)
        sys.excepthook(type(error), error, frames)
    return 0 if error is None else -INTERRUPT if type(error) is KeyboardInterrupt else 1


def is_inert(item: "Any") -> bool:
    """Whether an object that has a finalizer would do nothing in it that shows."""
    kind = type(item)
    if kind is GENERATOR:
        return item.gi_frame is None or item.gi_code.co_name == "<genexpr>"
    return type(getattr(kind, "close", None)) is type(io.IOBase.close) and (item.closed or not item.writable())


def can_just_leave() -> bool:
    """Whether Python's own clean-up, which takes longer than most runs, would do nothing that shows."""
    threading, atexit = sys.modules.get("threading"), sys.modules.get("atexit")
    if (
        sys.modules["_thread"]._count()
        or getattr(threading, "_threading_atexits", None)
        or (atexit and atexit._ncallbacks() != EXIT_FUNCTIONS)
        or (sys.stdout, sys.stderr) != STREAMS
    ):
        return False
    # These are only the objects that the run has made, since the others are frozen.
    made = gc.get_objects()
    kinds = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
    return (not kinds or all(is_inert(item) for item in made if type(item) in kinds)) and flush()


def leave(status: int) -> "NoReturn":
    try:
        is_quick = status >= 0 and can_just_leave()
    except Exception:
        is_quick = False
    if is_quick:
        if EXIT_FUNCTIONS:
            sys.modules["atexit"]._run_exitfuncs()
        libc("fflush", None)
        os._exit(status)
    gc.unfreeze()
    if status < 0:
        # Python ends itself by the signal, once it has cleaned up.
        sys.excepthook = lambda *_: None
        raise KeyboardInterrupt
    raise SystemExit(status)


del sys.path[0]
if sys.version_info < (3, 9) or sys.implementation.name != "cpython":
    os._exit(0)
FOLDER, SCRIPT, MODULE_PATH = sys.argv[1:]
preload(FOLDER, is_wanted=os.path.isabs(SCRIPT))
ctypes, sockets, gc = borrow("_ctypes"), borrow("_socket"), borrow("gc")
NEEDED = ("fflush", "prctl", "setrlimit", "syscall")
FUNCTIONS = {name: ctypes.dlsym(ctypes.dlopen(None), name) for name in NEEDED}
# Such a function is called with the interpreter's lock held.
PythonFunction: "Any" = type(ctypes.CFuncPtr)(
    "PythonFunction", (ctypes.CFuncPtr,), {"_flags_": ctypes.FUNCFLAG_PYTHONAPI, "_restype_": None}
)
# This closes its memory and its descriptors to the runs.
if libc("prctl", SET_DUMPABLE, 0, 0, 0, 0) != 0:
    os._exit(0)
SCRIPT = os.path.join(FOLDER, SCRIPT)
HOME, SOURCE = os.path.dirname(os.path.realpath(SCRIPT)), read(SCRIPT)
CODE = compile_quietly(SOURCE, SCRIPT)
if MODULE_PATH:
    os.environ["PYTHONPATH"] = MODULE_PATH
requests = sockets.socket(sockets.AF_UNIX, sockets.SOCK_STREAM, 0, 1)
GENERATOR, STREAMS = type(it for it in ""), (sys.stdout, sys.stderr)
EXIT_FUNCTIONS = sys.modules["atexit"]._ncallbacks() if "atexit" in sys.modules else 0
WITHIN: "list[int]" = []
exec("WITHIN.append(room())")
lend_frames(room() - WITHIN[0])
if "__annotations__" in START:
    START["__annotations__"] = {}
gc.collect()
gc.freeze()
serve()

# Only this one frame lies beneath the script.
program = become_run()
ending = None
try:
    if isinstance(program, bytes):
        program = compile(program, str(sys.modules["__main__"].__file__), "exec", dont_inherit=True)
    exec(program, vars(sys.modules["__main__"]))
except BaseException as error:
    ending = error
status = report(ending)
del ending
leave(status)
