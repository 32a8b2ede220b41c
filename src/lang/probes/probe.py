"""Stands in for one file of a throw-away copy, and runs the text that each run brings for it.

`mod.rs` describes the switch and the log. A last line is added, which calls this function.
"""


def _mw_start(variant: str) -> object:
    import builtins
    import os
    import sys

    steps = 0
    counts: dict[int, int] = {}

    def read(path: str) -> bytes:
        with open(path, "rb", buffering=0) as file:
            return file.read()

    def log(lines: str) -> None:
        with open(os.environ["TMPDIR"] + "/.instruments.log", "ab", buffering=0) as file:
            file.write(lines.encode())

    def at(site: int) -> bool:
        nonlocal steps
        steps += 1
        if steps == most:
            log("x 0 0\n")
            os._exit(97)
        if mode == 1:
            if site not in counts:
                log(f"c {site} 0\n")
            counts[site] = counts.get(site, 0) + 1
            if steps >= 1024 and not steps & (steps - 1):
                log("".join(f"w {it} {n}\n" for it, n in counts.items() if n) + f"s {steps} 0\n")
                counts.update(dict.fromkeys(counts, 0))
        return True

    def mark(site: int) -> None:
        if mode == 2:
            sys.stdout.write(f"\1{site}\2")

    code = compile(read(variant), _mw_start.__code__.co_filename, "exec")
    _, mode, most = map(int, read(".markwell-switch").split())
    if "_mw_at" not in vars(builtins):
        vars(builtins).update(_mw_at=at, _mw_mark=mark)
    return code
