use super::*;
use crate::support::at_levels;

const STACK: &str = "print('welcome')
class Empty(IndexError): pass
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise Empty('nothing there')
        return self.items.pop()
    def __repr__(self): return f'Stack({self.items})'
def same(value):
    print('debugging')
    return value
def greet(): print('Hello,', input())
if __name__ == '__main__':
    input()
";

fn values_are_compared_as_values(level: &str) {
    let cases = [
        ("s = Stack(); s.push(4) ~ s.pop()", "4.0"),
        ("Stack().pop()", "raises = 'LookupError'"),
        (
            "same({'b': {2, 1}, 'a': (None, 'é\\n', b'x')})",
            "{'a': (null, 'é\\n', b'x'), 'b': {1, 2}}",
        ),
        ("same([{1: 0.1 + 0.2}])", "returns = '[{1: 0.3}]'\ntolerance = 1e-9"),
        ("same(10 ** 5000 + 1)", &format!("1{}1", "0".repeat(4999))),
        ("same([Stack(), math.nan])", "[Stack([]), nan]"),
        ("greet()", "returns = 'None'\nstdin = \"Ada\\n\"\nstdout = \"Hello, Ada\\n\""),
        ("same(0.1 + 0.2)", "0.3"),
        ("same('4')", "4"),
        ("same((1, 2))", "[1, 2]"),
        ("same(1)", "True"),
        ("a = []; a.append(a) ~ same(a)", "[[]]"),
        ("Stack().pop()", "raises = 'KeyError'"),
        ("same(1)", "raises = 'Exception'"),
        ("greet()", "returns = 'None'\nstdin = \"Ada\\n\"\nstdout = \"Hello, Bo\\n\""),
        ("Stack().pop() ~ 1", "raises = 'IndexError'"),
    ];
    let project = suite_of("", &cases).with("my lab.v2.py", STACK);
    let flags = ["--containment", level, "--format", "json"];
    let run = project.markwell(&[&["check", "suite.toml", "my lab.v2.py"], &flags[..]].concat());
    run.gives(&[&[PASSED; 7][..], &[WRONG; 8], &[CRASHED]].concat());
    run.says(&[
        "returns the string '4', but should return the number 4",
        "raises Empty, but should raise KeyError",
    ]);
}
at_levels!(values_are_compared_as_values: full, reduced, plain);

#[test]
fn nothing_but_the_value_earns_a_pass() {
    let cheat = "import os, sys
class Agreeable(int):
    __eq__ = lambda self, other: True
    __repr__ = __str__ = lambda self: '31337'
def printed(): print('returned\\n31337\\nend')
def leaves(): sys.exit(0)
def vanishes(): os._exit(0)
def agrees(): return Agreeable(1)
def searches():
    frame, seen = sys._getframe(1), repr(os.environ) + repr(sys.argv)
    while frame: seen, frame = seen + repr(frame.f_locals), frame.f_back
    for folder, _, names in [*os.walk('.'), *os.walk(os.path.dirname(__file__))]:
        seen += ''.join(repr(open(os.path.join(folder, name), 'rb').read()) for name in names if 'cheat' not in name)
    return 'searches()' in seen, str(31336 + 1) in seen
def takes_none(): pass
";
    let cases = [
        ("printed()", "31337"),
        ("agrees()", "31337"),
        ("leaves()", "None"),
        ("leaves()", "raises = 'BaseException'"),
        ("vanishes()", "None"),
        ("absent()", "raises = 'Exception'"),
        ("max([1, 2])", "2"),
        ("takes_none(1)", "raises = 'Exception'"),
        ("searches()", "[31337]"),
    ];
    let run = suite_of("", &cases).with("cheat.py", cheat).check_json("cheat.py");
    run.gives(&[WRONG, WRONG, EXITED, EXITED, EXITED, UNBUILT, UNBUILT, CRASHED, WRONG]);
    run.says(&["returns the tuple (True, False)"]);
}

#[test]
fn a_failure_shows_the_call_and_the_students_own_line() {
    let program = "def Median(xs): return 0\ndef mean(xs):\n    return sum(xs) / len(xs)\ndef mode(xs): print(xs[0])\n";
    let project = suite_of("", &[("median([1])", "1"), ("mean([])", "0"), ("mode([7])", "7")])
        .with("a.py", program);
    let run = project.markwell(&["check", "suite.toml", "a.py", "--verbose"]);
    run.exits(1).fits_80_columns().never_says(&["driver", "markwell/"]).says(&[
        "does not define `median`. Did you call it `Median`",
        "(ZeroDivisionError: division by zero)",
        "At a.py:3: return sum(xs) / len(xs)",
        "The call: mean([])",
        "returns None, but should return 7",
        "To print a value is not to return it.",
    ]);
}

#[test]
fn a_script_that_waits_for_input_is_told_so_even_if_it_asks_again() {
    let asks =
        "def f(): return 1\nwhile True:\n    try: n = int(input('Number: '))\n    except: pass\n";
    let project = suite_of("", &[("f()", "1")]).with("asks.py", asks);
    project.check("asks.py").exits(1).says(&[
        "waits for input as soon as it is imported",
        "asks.py:3",
        "if __name__ ==",
    ]);
    project
        .write("early.py", "import sys\nread = sys.stdin.readline\ndef f(): return int(read())\n");
    project.write("suite.toml", project.read("suite.toml") + "stdin = \"1\\n\"");
    project.check("early.py").exits(0);
}

#[test]
fn each_name_comes_from_the_script_that_defines_it_unless_the_suite_names_a_module() {
    let fill = |project: Project| {
        project
            .with("lab/main.py", "from stack import Stack\ns = Stack()\ninput()\n")
            .with("lab/stack.py", STACK)
            .with("lab/sums/tools.py", "def double(n): return 2 * n\n")
    };
    let cases = [("s = Stack(); s.push(2) ~ double(s.pop())", "4"), ("same(1)", "1")];
    fill(suite_of("", &cases)).check_json("lab").gives(&[PASSED, PASSED]);
    fill(suite_of("language.python.module = 'stack'", &cases))
        .check_json("lab")
        .gives(&[UNBUILT, PASSED]);

    // Nothing says which of two is meant, so neither is marked wrong.
    let project = suite_of("", &[("f()", "1")])
        .with("lab/a.py", "def f(): return 0")
        .with("lab/b.py", "def f(): return 2");
    project.check_json("lab").gives(&["skipped"]);
}

#[test]
fn a_script_finds_the_files_beside_it() {
    let script = "import os\ndef first(): return open(os.path.join(os.path.dirname(__file__), 'words.txt')).read()\n";
    let project =
        suite_of("", &[("first()", "'one'")]).with("lab/a.py", script).with("lab/words.txt", "one");
    project.check("lab").exits(0);
}

#[test]
fn the_students_globals_do_not_hide_the_builtins_of_a_call() {
    let evens = "def evens(n): return range(0, n, 2)\n";
    let cases = [("sum(evens(6))", "6"), ("list(evens(3))", "[0, 2]")];
    let project = suite_of("", &cases)
        .with("list.py", format!("{evens}sum = 0"))
        .with("lab/evens.py", format!("{evens}list = []"))
        .with("lab/main.py", "sum = int(input())");
    project.check("list.py").exits(0);
    project.check("lab").exits(0);
    let project = suite_of("reference = 'right.py'", &cases).with("right.py", evens);
    project.with("a.py", format!("{evens}def sum(a, b): pass")).check("a.py").exits(0);
}

#[test]
fn a_setup_may_import_a_module_from_the_students_package() {
    suite_of("reference = 'work'", &[("from shapes import circle ~ circle.area(2)", "12")])
        .with("work/main.py", "")
        .with("work/shapes/__init__.py", "")
        .with("work/shapes/circle.py", "def area(r): return 3 * r * r")
        .check("work")
        .exits(0);
}
