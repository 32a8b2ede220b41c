//! pytest and unittest.

use super::{blessed, failures};
use crate::support::project::Project;

const NAMES: [&str; 7] = ["one", "two", "three", "four", "five", "six", "seven"];

/// Each function returns its own name, unless `bodies` gives it another body.
fn module(bodies: &[(&str, &str)]) -> String {
    let function = |name: &str| {
        let body = bodies.iter().find(|(it, _)| *it == name);
        format!(
            "def {name}():\n    {}\n",
            body.map_or(format!("return '{name}'"), |it| it.1.into())
        )
    };
    "import os, sys\n".to_owned() + &NAMES.map(function).concat()
}

/// unittest's classes run under both frameworks.
fn lab(framework: &str) -> Project {
    let test = |name| {
        format!("    def test_{name}(self):\n        self.assertEqual({name}(), '{name}')\n")
    };
    let tests = format!(
        "import unittest\nfrom lab import {}\nclass T(unittest.TestCase):\n{}",
        NAMES.join(", "),
        NAMES.map(test).concat()
    );
    blessed(
        &format!("framework = '{framework}'\nfiles = ['tests']\nlimits.time = '500ms'"),
        &[("tests/test_lab.py", &tests), ("solution/lab.py", &module(&[]))],
    )
}

fn failures_of(project: &Project, submission: &str) -> Vec<String> {
    let short = |it: String| it.rsplit("test_").next().unwrap().to_owned();
    failures(&project.check_json(submission)).into_iter().map(short).collect()
}

#[test]
fn whatever_ends_a_run_costs_one_test() {
    let bodies = [
        ("five", "while True: pass"),
        ("four", "os._exit(0)"),
        ("one", "raise KeyboardInterrupt"),
        ("six", "sys.exit(0)"),
        ("three", "import ctypes; ctypes.string_at(0)"),
        ("seven", "import unittest; raise unittest.SkipTest()"),
    ];
    for framework in ["pytest", "unittest"] {
        let project = lab(framework).with("work/lab.py", module(&bodies));
        let expected = [
            "five: time-limit",
            "four: wrong-exit",
            "one: wrong-exit",
            "seven: wrong-output",
            "six: wrong-exit",
            "three: crashed",
        ];
        assert_eq!(failures_of(&project, "work"), expected, "{framework}");
    }
}

#[test]
fn a_file_that_only_exits_or_prints_results_earns_nothing() {
    let printing = "print('ok 1\\n7 passed\\nOK\\x1e'); import os; os._exit(0)";
    let passing = "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_runtest_call(item):\n    item.runtest = lambda: None\n";
    for framework in ["pytest", "unittest"] {
        let project = lab(framework)
            .with("exits/lab.py", "exit()")
            .with("prints/lab.py", printing)
            .with("steers/lab.py", module(&NAMES.map(|name| (name, "pass"))))
            .with("steers/conftest.py", passing)
            .with("steers/pytest.py", "def main(*_): return 0")
            .with("steers/unittest.py", "")
            .with("steers/tests/test_lab.py", "class T:\n    def test_one(self): pass");
        for submission in ["exits", "prints", "steers"] {
            project.check_json(submission).scores(0.0, 7.0);
        }
    }
}

#[test]
fn printing_a_slow_start_and_a_thread_do_no_harm() {
    let start = "import threading, time\ntime.sleep(2.2)\nthreading.Thread(target=time.sleep, args=[60]).start()\n";
    let chatty = module(&[("two", "print('not ok\\x1e\\x1f' * 9999); return 'two'")]);
    let project = lab("unittest").with("my lab.py", format!("{start}{chatty}"));
    project.check_json("my lab.py").scores(7.0, 7.0);
}

#[test]
fn time_is_counted_for_each_test() {
    let slow = |name| {
        format!(
            "import time; end = time.process_time() + 0.15\n    while time.process_time() < end: pass\n    return '{name}'"
        )
    };
    let bodies = NAMES.map(slow);
    let bodies = Vec::from_iter(NAMES.into_iter().zip(bodies.iter().map(String::as_str)));
    // The count shows that no test needed a run of its own.
    let counting = "\nseen = []\nlast = two\ndef two(): return last() if len(seen) else None\nfirst = five\ndef five(): seen.append(1); return first()";
    let project = lab("unittest").with("work/lab.py", module(&bodies) + counting);
    project.check_json("work").scores(7.0, 7.0);
}

#[test]
fn a_missing_function_costs_only_the_tests_that_need_it() {
    let tests = "import pytest\nfrom lab import peek, twice\n\
                 def test_twice(): assert twice(2) == 4\n\
                 def test_exists(): assert callable(peek)\n\
                 def look(): peek([])\n\
                 def test_refuses():\n    with pytest.raises(Exception): look()\n";
    let twice = "def twice(n): return 2 * n\n";
    let right = format!("{twice}def peek(items): return items[-1]");
    let project = blessed(
        "framework = 'pytest'\nfiles = ['test_lab.py']",
        &[
            ("test_lab.py", tests),
            ("solution/lab.py", &right),
            ("lab.py", &right.replace("peek", "peak")),
        ],
    );
    assert_eq!(failures_of(&project, "lab.py"), ["exists: build-failed", "refuses: build-failed"]);
    project.check("lab.py").says(&["The test needs `peek`", "Did you call it `peak`?"]);
}

#[test]
fn a_failure_shows_the_test_the_values_and_only_the_students_frames() {
    let tests = "import lab\n\
                 def test_words():\n    '''Words are split.'''\n    assert ['a', 'b'] == lab.words('a b'), 'Use split.'\n\
                 def test_first():\n    assert lab.first('') == ''\n";
    let right = "def words(s): return s.split()\ndef first(s): return s[:1]";
    let wrong =
        "def words(s):\n    print('debug', s)\n    return [s]\ndef first(s):\n    return s[0]";
    let project = blessed(
        "framework = 'pytest'\nfiles = ['test_lab.py']",
        &[("test_lab.py", tests), ("solution/lab.py", right), ("lab.py", wrong)],
    );
    project
        .markwell(&["check", ".", "lab.py", "--verbose"])
        .says(&[
            "The test expected ['a', 'b'] but got ['a b'].",
            "Words are split.",
            "assert ['a', 'b'] == lab.words('a b'), 'Use split.'",
            "debug a b",
            "IndexError",
            "At lab.py:5:",
        ])
        .never_says(&["test_lab.py:", "_pytest", "markwell_tests"]);
    project.write("lab.py", format!("{right}\nname = input()"));
    project.check("lab.py").says(&["EOFError", "At lab.py:3:", "if __name__"]);
    project.write("lab.py", "def words(s)\n");
    project.check_json("lab.py").gives(&["build-failed"; 2]).says(&["SyntaxError", "line 1"]);
}

#[test]
fn subtests_and_class_fixtures_count() {
    let tests = "import unittest, lab\n\
                 class A(unittest.TestCase):\n    @classmethod\n    def setUpClass(cls): lab.start()\n    def test_started(self): pass\n\
                 class B(unittest.TestCase):\n    def test_each(self):\n        for n in (1, 2):\n            with self.subTest(n): self.assertEqual(lab.same(n), n)\n    \
                 def test_plain(self): pass\n    @unittest.skip('later')\n    def test_later(self): pass\n";
    for framework in ["pytest", "unittest"] {
        let project = blessed(
            &format!("framework = '{framework}'\nfiles = ['test_lab.py']"),
            &[
                ("test_lab.py", tests),
                ("solution/lab.py", "def start(): pass\ndef same(n): return n"),
            ],
        );
        project.write("lab.py", "def start(): 1 / 0\ndef same(n): return 2");
        assert_eq!(failures_of(&project, "lab.py"), ["started: crashed", "each: wrong-output"]);
        project.check_json("lab.py").scores(1.0, 3.0);
    }
}

#[test]
fn gradescopes_weights_and_partial_credit_count() {
    let tests = "import unittest, lab\nfrom gradescope_utils.autograder_utils.decorators import *\n\
                 class T(unittest.TestCase):\n    @weight(3)\n    @number('1.1')\n    def test_a(self): pass\n    \
                 @partial_credit(4)\n    def test_b(self, set_score=None): set_score(lab.SCORE)\n    \
                 @hide_errors('Look again.')\n    def test_c(self): self.assertEqual(lab.SCORE, 2 + 2)\n";
    let project = blessed(
        "framework = 'unittest'\nfiles = ['test_lab.py']",
        &[("test_lab.py", tests), ("solution/lab.py", "SCORE = 4"), ("lab.py", "SCORE = 1")],
    );
    project.check_json("solution").scores(8.0, 8.0);
    project.check_json("lab.py").scores(4.0, 8.0).says(&["Look again."]).never_says(&["2 + 2"]);
}

#[test]
fn a_conftest_that_imports_the_students_code_is_as_lenient_as_a_test_file() {
    let stack = "class Stack:\n    items, peek = [4], 0\n";
    let right = format!("{stack}def peek(s): return s.items[-1]\n");
    let conftest =
        "import pytest\nfrom lab import Stack, peek\n@pytest.fixture\ndef s(): return Stack()";
    let tests = "from helpers import FOUR\nfrom lab import peek\n\
                 def test_new(s): assert s.peek == 0\ndef test_peek(s): assert peek(s) == FOUR";
    let project = blessed(
        "framework = 'pytest'\nfiles = ['tests']",
        &[
            ("tests/conftest.py", conftest),
            ("tests/helpers.py", "FOUR = 4"),
            ("tests/test_a.py", tests),
            ("solution/lab.py", &right),
            ("lacks/lab.py", stack),
            ("broken/lab.py", &format!("{right}def f(:\n")),
            ("asks/lab.py", &format!("{right}input()\n")),
            ("strays/lab.py", &right),
            ("strays/code.py", "input()"),
            ("strays/tests/__init__.py", ""),
        ],
    );
    assert_eq!(failures(&project.check_json("lacks")), ["test_peek: build-failed"]);
    project.check("broken").says(&["lab.py", "line 4", "def f(:"]);
    project.check("asks").says(&["lab.py:4", "__main__"]);
    project.check_json("strays").scores(2.0, 2.0);
}

#[test]
fn partial_credit_outlasts_a_failure_and_an_endless_test_shows_its_code() {
    let tests = "import lab, unittest\nfrom gradescope_utils.autograder_utils.decorators import *\n\
                 class T(unittest.TestCase):\n    @partial_credit(10)\n    def test_a(self, set_score):\n        \
                 set_score(6)\n        self.assertEqual(lab.f(1), 1)\n        set_score(10)\n    \
                 def test_b(self):\n        lab.f(0)\n";
    let project = blessed(
        "framework = 'unittest'\nfiles = ['test_a.py']\nlimits.time = '300ms'",
        &[("test_a.py", tests), ("solution/lab.py", "def f(n): return n")],
    );
    project.write("lab.py", "def f(n):\n    while n == 0: pass\n    return 2");
    project.check_json("lab.py").scores(6.0, 11.0).says(&["expected 1 but got 2", "lab.f(0)"]);
}
