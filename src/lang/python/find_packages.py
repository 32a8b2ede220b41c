"""Says where each package that the arguments name is installed, and fails if one is not.

A line of the answer is a label and a value: `missing`, `path` or `user-base`.
"""

import os
import site
import sys


def plain(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")


def numbers(version: str) -> "list[int]":
    found = []
    for part in version.split("."):
        digits = part[: len(part) - len(part.lstrip("0123456789"))]
        found.append(int(digits or 0))
        if digits != part:
            break
    return found


def meets(version: str, condition: str) -> bool:
    wanted = condition.lstrip("<>=!~")
    operator = condition[: -len(wanted)]
    other = numbers(wanted.rstrip(".*"))
    own = (numbers(version) + [0] * 9)[: len(other) if wanted.endswith("*") else 9]
    padded = (other + [0] * 9)[: len(own)]
    shared = len(other) - 1
    return {
        "==": own == padded,
        "!=": own != padded,
        "<": own < padded,
        "<=": own <= padded,
        ">": own > padded,
        ">=": own >= padded,
        "~=": own >= padded and own[:shared] == other[:shared],
    }[operator]


def distribution(name: str) -> "tuple[str, list[str]] | None":
    """Its version and its records. Importing `importlib.metadata` would take longer than this."""
    for folder in filter(os.path.isdir, sys.path):
        for entry in sorted(os.listdir(folder)):
            stem, ending = os.path.splitext(entry)
            if ending in (".dist-info", ".egg-info") and plain(stem.split("-")[0]) == plain(name):
                place = os.path.join(folder, entry)
                records = [os.path.join(place, it) for it in ("METADATA", "PKG-INFO", "RECORD")]
                records = list(filter(os.path.isfile, [place, *records]))
                for record in records:
                    with open(record, encoding="utf-8", errors="replace") as lines:
                        for line in lines:
                            if line.startswith("Version:"):
                                return line[len("Version:") :].strip(), records
    return None


def module(name: str) -> "list[str] | None":
    """Its files, found without running it."""
    for finder in sys.meta_path:
        spec = finder.find_spec(name, None) if hasattr(finder, "find_spec") else None
        if spec is not None:
            places = [spec.origin or "", *(spec.submodule_search_locations or [])]
            return list(filter(os.path.isabs, places))
    return None


def find(requirement: str) -> "list[str] | None":
    end = min((requirement + "<").index(sign) for sign in "<>=!~[" if sign in requirement + "<")
    name, conditions = requirement[:end], requirement[end:].split("]")[-1]
    installed, files = distribution(name), module(name) if name.isidentifier() else None
    if installed is None:
        return None if conditions else files
    version, records = installed
    is_right = all(meets(version, it) for it in conditions.split(",") if it)
    return records + (files or []) if is_right else None


def main() -> None:
    # `-I` leaves out what `pip install --user` has installed, as a virtual environment does.
    own = site.getusersitepackages()
    if sys.prefix == sys.base_prefix and os.path.isdir(own):
        system = [it for it in sys.path if it.endswith("-packages")]
        sys.path[:] = [it for it in sys.path if it not in system]
        site.addsitedir(own)
        sys.path += system
    found = {requirement: find(requirement) for requirement in sys.argv[1:]}
    paths = [path for each in found.values() for path in each or []]
    if any(path.startswith(own) for path in paths):
        print("user-base", site.getuserbase())
        paths.append(own)
    for path in paths:
        print("path", path)
    missing = [requirement for requirement, each in found.items() if each is None]
    for requirement in missing:
        print("missing", requirement)
    sys.exit(bool(missing))


main()
