//! Jupyter notebooks.

use serde_json::{Value, json};

use super::handed_in;
use crate::support::programs::{SUM_C, case};
use crate::support::project::Project;

/// A notebook whose first cell is prose, and whose others are these.
fn notebook(cells: &[&str]) -> String {
    let prose = json!({ "cell_type": "markdown", "source": "# Sums\nprint('no code')" });
    let code = |source: &&str| {
        let lines = Vec::from_iter(source.split_inclusive('\n'));
        json!({ "cell_type": "code", "source": lines, "outputs": [{ "text": "stale" }] })
    };
    let cells: Vec<Value> = [prose].into_iter().chain(cells.iter().map(code)).collect();
    json!({ "nbformat": 4, "cells": cells }).to_string()
}

#[test]
fn magics_and_shell_escapes_do_no_harm() {
    let cells = [
        "%matplotlib inline\n!pip install numpy\nimport statistics",
        "%%bash\necho noise",
        "%%capture\nprint('noise')",
        "%%writefile two.py\nTWO = 2",
        "from __future__ import annotations\nimport two\n%time one = statistics.mode([1])",
        "print(one + two.TWO)\none",
    ];
    handed_in("", &[("statistics.ipynb", &notebook(&cells))]).check("work").exits(0);
}

#[test]
fn an_error_names_the_cell_and_its_line() {
    let crash = notebook(&["%time x = 1\ndef f():\n    return 1 // 0", "f()"]);
    let run = handed_in("", &[("hw.ipynb", &crash)]).check("work/hw.ipynb");
    run.says(&["At hw.ipynb, cell 2, line 3: return 1 // 0", "from hw.ipynb, cell 3, line 1"]);
    let run =
        handed_in("", &[("hw.ipynb", &notebook(&["x = 1", "y = 2\nz = 'a"]))]).check_json("work");
    run.gives(&["build-failed"]).says(&["hw.ipynb, cell 3, line 2", "detected at line 2"]);
}

#[test]
fn the_rules_read_a_notebook() {
    let rule = "[[rule]]\nid = 'own-sum'\nforbid.calls = ['sum']\ndeduct = 1";
    let project = handed_in(rule, &[("hw.ipynb", &notebook(&["!ls\nprint(sum([1, 2]))"]))]);
    project.check("work").exits(1).says(&["hw.ipynb, cell 2, line 2"]);
}

#[test]
fn a_notebook_is_a_module_under_its_stem_and_may_import_others() {
    let project = handed_in("support = 'given'", &[("hw.ipynb", &notebook(&["N = 3"]))]);
    project.with("given/main.py", "import hw\nprint(hw.N)").check("work").exits(0);
    let user = notebook(&["import helper\nprint(helper.N)"]);
    handed_in("", &[("hw.ipynb", &user), ("helper.py", "N = int('3')")]).check("work").exits(0);
}

#[test]
fn a_notebook_may_be_a_program_of_a_lab() {
    let cases = ["one.ipynb", "two", "three.sh"]
        .map(|it| case(it, "", "3\n", &format!("program = '{it}'")));
    let three = notebook(&["print(3)"]);
    let project = Project::with_suite(cases.concat()).with("work/three.sh", "echo 3");
    project.with("work/one.ipynb", &three).with("work/two.ipynb", &three).check("work").exits(0);
}

#[test]
fn calls_and_unit_tests_reach_a_notebook() {
    let test = "import unittest, stats\nclass T(unittest.TestCase):\n    def test_a(self): stats.half('a')";
    let suite = "reference = 'right/stats.py'
[[case]]\nname = 'half'\ncall = 'half(4)'\nreturns = '2'
[[tests]]\nframework = 'unittest'\nfiles = ['test_stats.py']";
    let project = Project::with_suite(suite).with("test_stats.py", test);
    project.write("right/stats.py", "def half(n): return 2");
    project.write("work/my work.ipynb", notebook(&["!ls\ndef half(n):\n    return n // 2"]));
    project.bless().exits(0);
    let run = project.check_json("work");
    assert_eq!(run.of_each_case("verdict")[0], "passed");
    run.scores(1.0, 2.0).says(&["my work.ipynb, cell 2, line 3"]);
}

#[test]
fn a_notebook_beside_a_program_is_no_part_of_it() {
    let wrong = notebook(&["print(0)"]);
    for program in [("sum.c", SUM_C), ("sum.py", "print(3)"), ("main.py", "print(3)")] {
        for text in [&wrong, "damaged"] {
            let project = handed_in("", &[program, ("main.ipynb", text)]);
            project.check("work").exits(0).never_says(&["main.ipynb"]);
        }
    }
}

#[test]
fn a_damaged_notebook_is_named_and_marked_for_review() {
    let run = handed_in("", &[("hw.ipynb", "{\"cells\": [")]).check("work");
    run.exits(1).says(&["hw.ipynb cannot be read as a notebook", "review"]);
}

#[test]
fn a_failing_cell_costs_only_the_calls_that_need_it() {
    let cells = [
        "from __future__ import annotations\nfrom IPython.display import display",
        "def one() -> Later:\n    display(1)\n    return 1",
        "assert one() == 2",
        "1 // 0\ndef two(): return 2",
        "def three(): return 3",
    ];
    let case = |(call, value)| {
        format!("[[case]]\nname = '{call}'\ncall = '{call}()'\nreturns = '{value}'\n")
    };
    let suite = [("one", 1), ("two", 2), ("three", 3)].map(case).concat();
    let run = Project::with_suite(suite).with("hw.ipynb", notebook(&cells)).check_json("hw.ipynb");
    run.gives(&["passed", "crashed", "passed"]).says(&["ZeroDivisionError", "cell 5, line 1"]);
}
