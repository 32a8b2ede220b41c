"""Does what its first argument names. A `case_` function is a case, with its further keys after it.

None grades stderr, since such a case is never forked.
"""

# ruff: noqa: SIM115

import builtins
import os
import random
import re
import signal
import sys
import time
import types

import state


def plain(text):
    """Below the full level, each worker has a folder of its own."""
    return re.sub("markwell-area-[^/]*", "", str(text))


def case_streams():
    print(input(), repr(sys.stdin.read()), sys.argv[1:])
    for it in (sys.stdin, sys.stdout, sys.stderr):
        print(it.name, it.encoding, it.errors, it.line_buffering, it.isatty(), it.seekable())


def case_surroundings():
    print(plain([os.getcwd(), os.listdir(), sys.path, sys.argv[0], sorted(os.environ.items())]))
    print(os.getpgrp() == os.getpid(), os.umask(0), sorted(os.listdir("/dev/fd")), sys.flags)
    print([signal.getsignal(it) for it in (2, 13, 15, 17)], signal.pthread_sigmask(0, []))
    print(plain([(k, v) for k, v in globals().items() if k[0] == "_" and k != "__loader__"]))
    limits = __import__("resource")
    print([limits.getrlimit(it) for it in (limits.RLIMIT_CPU, limits.RLIMIT_FSIZE, limits.RLIMIT_STACK)])


def case_hash_seed():
    print("seed".__hash__())


def case_leaves_much_behind():
    state.runs.append(1)
    builtins.left = os.environ["LEFT"] = random.left = "1"
    for folder in (".", os.environ["TMPDIR"]):
        with open(f"{folder}/left", "w"):
            pass
    if os.fork() == 0:
        for _ in range(100):
            time.sleep(0.002)
            open(os.environ["TMPDIR"] + "/stray", "w").close()
        os._exit(0)


def case_finds_nothing():
    time.sleep(0.02)
    print(state.runs, hasattr(builtins, "left"), hasattr(random, "left"), "LEFT" in os.environ)
    print(os.listdir(), os.listdir(os.environ["TMPDIR"]))


def case_random_seed():  # then = [{ args = ['random_seed'] }, { args = ['random_seed'] }]
    with open("drawn", "a+") as drawn:
        drawn.seek(0)
        number = f"{random.random()}\n"
        print(number in drawn.readlines())
        drawn.write(number)


def case_buffering():
    print("later")
    os.write(1, b"first\n")
    os.system("echo second")


def case_lost_buffer():  # exit = 7
    print("lost")
    os._exit(7)


def case_status():  # exit = 3
    sys.exit(259)


def case_message():  # exit = 1
    os.dup2(1, 2)
    sys.exit("no")


def case_at_exit():  # exit = 2
    __import__("atexit").register(print, "last")
    sys.exit(2)


def case_threads():
    threading = __import__("threading")
    print(threading.main_thread().native_id == os.getpid())
    threading.Timer(0.05, print, ["after the script"]).start()
    threading.Thread(target=time.sleep, args=[20], daemon=True).start()


def case_pool():
    with __import__("multiprocessing").get_context("fork").Pool(2) as pool:
        print(pool.map(plain, [1, 2]))


def case_no_children():
    try:
        os.wait()
    except ChildProcessError:
        print("none")


def case_unclosed_file():  # output_file = [{ name = 'out' }]
    state.kept = open("out", "w")
    state.kept.write("flushed at the end")


def case_suspended_generator():
    def numbers():
        try:
            yield 1
        finally:
            os.write(1, b"closed\n")

    state.kept = numbers()
    next(state.kept)


def case_changed_built_ins():
    builtins.print = builtins.isinstance = builtins.type = None


def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0


def case_recursion():
    print(sys.getrecursionlimit(), depth())
    sys.setrecursionlimit(3000)
    print(sys.getrecursionlimit(), depth())


def case_traceback():  # exit = 1
    sys.stderr = types.SimpleNamespace(write=lambda it: print(plain(it), end=""), flush=sys.stdout.flush)
    try:
        return 1 / 0
    except ZeroDivisionError:
        print(plain(__import__("traceback").format_exc()))
        raise


def forked():
    print(getattr(sys, "_get" + "frame")(1).__getattribute__("f_" + "back") is not None)


def talk():
    print("Hello,", input("Name? "), sys.stdout.isatty())


def spin():
    while time.process_time() < 20:
        pass


def crowd():
    for _ in range(20):
        if os.fork() == 0:
            break
    time.sleep(2)


OTHERS = {
    "forked": forked,
    "talk": talk,
    "spin": spin,
    "crowd": crowd,
    "raise": lambda: sys.argv[9],
    "recurse": lambda: OTHERS["recurse"](),
    "interrupt": lambda: os.kill(os.getpid(), signal.SIGINT) or time.sleep(2),
    "abort": os.abort,
    "sleep": lambda: time.sleep(20),
    "hoard": lambda: [b"x" * (1 << 20) for _ in range(400)] and time.sleep(2),
    "flood": lambda: print("x" * 100_000),
    "fill": lambda: open("big", "wb", 0).write(b"x" * 300_000),
    "exit": lambda: sys.exit(4),
}
(OTHERS.get(sys.argv[1]) or globals()["case_" + sys.argv[1]])()
