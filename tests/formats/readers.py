"""Reads the reports in this folder with other people's parsers, and prints what they found."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import cmarkgfm
from tap.parser import Parser


def junit(text):
    root = ElementTree.fromstring(text.encode())
    tests = []
    for case in root.iter("testcase"):
        (result,) = [each for each in case if each.tag != "properties"] or [None]
        test = {"name": case.get("name"), "class": case.get("classname"), "status": "passed"}
        if result is not None:
            test |= {"status": result.tag, "message": result.get("message"), "text": result.text}
        tests.append(test)
    statuses = [test["status"] for test in tests]
    for count, status in [("failures", "failure"), ("errors", "error")]:
        assert int(root.get(count)) == statuses.count(status)
    assert len({(test["class"], test["name"]) for test in tests}) == int(root.get("tests"))
    return {"tests": tests, "output": root.findtext("testsuite/system-out")}


def tap(text):
    lines = list(Parser().parse_text(text))
    kinds = [line.category for line in lines]
    assert kinds[:2] == ["version", "plan"] and set(kinds[2:]) == {"test", "diagnostic"}, kinds
    assert lines[0].version == 13, "prove fails a stream that declares a later version"
    results = [line for line in lines if line.category == "test"]
    assert [each.number for each in results] == list(range(1, lines[1].expected_tests + 1))
    tests = [
        {
            "name": each.description.removeprefix("- "),
            "status": "todo" if each.todo else "skip" if each.skip else "ok" if each.ok else "not ok",
            **each.yaml_block,
        }
        for each in results
    ]
    return {"tests": tests, "output": [line.text for line in lines if line.category == "diagnostic"]}


def markdown(text):
    html = cmarkgfm.markdown_to_html_with_extensions(
        text, cmarkgfm.Options.CMARK_OPT_UNSAFE, ["table", "autolink", "strikethrough"]
    )
    root = ElementTree.fromstring(f"<body>{html}</body>")
    rows = [["".join(cell.itertext()) for cell in row] for row in root.iter("tr")]
    tags = sorted({each.tag for each in root.iter()})
    return {"tags": tags, "rows": rows[1:], "text": "".join(root.itertext())}


def commands(text):
    """Finds workflow commands where GitHub's runner does."""

    def unescaped(value):
        return re.sub("%(25|0D|0A|3A|2C)", lambda code: chr(int(code[1], 16)), value)

    found = []
    for line in text.splitlines():
        if command := re.fullmatch(r"\s*::([\w-]+) ?(.*?)::(.*)", line):
            pairs = [pair.split("=", 1) for pair in command[2].split(",") if pair]
            properties = {key: unescaped(value) for key, value in pairs}
            found.append({"name": command[1], "message": unescaped(command[3]), **properties})
        elif command := re.search(r"##\[([\w-]+)", line):
            found.append({"name": command[1]})
    return found


def gradescope(text):
    results = json.loads(text)
    assert "score" in results or any("score" in test for test in results["tests"])
    assert results["output_format"] == results["test_output_format"] == "text"
    assert all(test["status"] in ("passed", "failed") for test in results["tests"])
    return results


def classroom50(text):
    result = json.loads(text)
    words = "schema classroom assignment submission commit release review datetime owner"
    words = [*words.split(), "assignment_type"]
    assert set(result) == {*words, "score", "max-score", "tests"}
    assert all(result[key] for key in words) and result["submission"].startswith("submit/")
    assert result["schema"] == "classroom50/result/v1"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result["datetime"])
    for each in [result, *result["tests"]]:
        assert isinstance(each["score"], int) and isinstance(each["max-score"], int)
        assert 0 <= each["score"] <= each["max-score"]
    for key in ("score", "max-score"):
        assert result[key] == sum(test[key] for test in result["tests"])
    return result


READERS = {
    "junit": junit,
    "tap": tap,
    "markdown": markdown,
    "github": commands,
    "gradescope": gradescope,
    "classroom50": classroom50,
    "json": json.loads,
    "text": commands,
}

reports = [path for path in Path(sys.argv[1]).iterdir() if path.name in READERS]
json.dump({path.name: READERS[path.name](path.read_text("utf-8")) for path in reports}, sys.stdout)
