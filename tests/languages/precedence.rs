//! A language that a suite does not name changes nothing for the others.

use super::{SUM_JS, handed_in};
use crate::support::programs::{SUM_C, SUM_PY, SUM_SH};
use crate::support::project::Run;

#[test]
fn c_java_and_python_come_first_and_shell_last() {
    let files = [("wrong.py", "print(0)"), ("sum.js", SUM_JS), ("sum.sh", SUM_SH)];
    handed_in("", &files).check_json("work").gives(&["wrong-output"]).scores(0.0, 1.0);
    let run = handed_in("", &[("sum.js", SUM_JS), ("build.sh", "exit 1")]).check("work");
    run.exits(0).says(&[", JavaScript, "]);
    handed_in("", &[("plot.js", "console.log(0)"), ("sum.sh", SUM_SH)]).check("work").exits(0);
    handed_in("languages = ['javascript']", &files).check("work").exits(0);
}

#[test]
fn an_archive_is_unpacked_unless_the_code_beside_it_comes_no_later() {
    for (packed, loose) in
        [(("sum.c", SUM_C), "console.log(0)"), (("main.js", "console.log(0)"), SUM_JS)]
    {
        let project = handed_in("", &[("main.js", loose)]).with(packed.0, packed.1);
        Run::of(project.command("tar").args(["cf", "work/old.tar", packed.0])).exits(0);
        project.check("work").exits(0).never_says(&["other way"]);
    }
}

#[test]
fn a_person_looks_at_an_unnamed_language_that_fails_everything_or_meets_rules() {
    let (named, rule) = ("languages = ['c', 'javascript']\n", "[[rule]]\nid = 'no-goto'\n");
    for (keys, script, is_marked) in [
        ("", SUM_JS, false),
        ("", "console.log(0)", true),
        ("", "(", true),
        (rule, SUM_JS, true),
        (named, "console.log(0)", false),
        (&format!("{named}{rule}"), SUM_JS, false),
        (&format!("{named}[[rule]]\nid = 'a'\nforbid.calls = ['sort']"), SUM_JS, true),
    ] {
        let run = handed_in(keys, &[("a.js", script)]).check("work");
        assert_eq!(run.count("Marked for review") > 0, is_marked, "{run}");
    }
}

#[test]
fn an_unnamed_language_does_not_get_round_a_driver() {
    let project = handed_in("support = 'given'", &[("sum.sh", SUM_SH)]);
    let project = project.with("given/main.c", SUM_C).with("given/build.sh", "");
    project.check_json("work").gives(&["build-failed"]);
    let project = handed_in("support = 'given'", &[("sum.py", SUM_PY)]);
    project.with("given/tool.go", "package main\nfunc main() {}").check("work").exits(0);
}

#[test]
fn a_suites_own_commands_see_an_uncaught_error_only_in_a_named_language() {
    for (keys, verdict) in [("", "wrong-exit"), ("languages = ['javascript']", "crashed")] {
        let project = handed_in(&format!("{keys}\nrun = 'node a.js'"), &[("a.js", "null.x")]);
        project.check_json("work").gives(&[verdict]);
    }
}

#[test]
fn a_lone_script_is_an_executable_unless_the_suite_takes_its_language() {
    for (keys, script, graded_as) in [
        ("", SUM_SH, "Shell"),
        ("languages = ['c']", SUM_SH, "executable"),
        ("executables = true", SUM_SH, "executable"),
        ("executables = true\nlanguages = ['shell']", SUM_SH, "Shell"),
        ("", "#!/usr/bin/env python3\nprint(3)", "executable"),
    ] {
        let run = handed_in(keys, &[("sum.sh", script)]).check("work/sum.sh");
        run.exits(0).says(&[graded_as]);
    }
}

#[test]
fn a_bundle_installs_such_a_language_only_if_it_is_named() {
    for (keys, is_installed) in [("", false), ("languages = ['go']", true)] {
        let project = handed_in(&format!("{keys}\nsupport = 'work'"), &[("tool.go", "")]);
        project.markwell(&["bundle", "gitlab", "suite.toml", "--output", "ci"]).exits(0);
        assert_eq!(project.read("ci/.markwell/install-tools").contains("golang"), is_installed);
    }
}

#[test]
fn ruling_a_language_out_makes_its_results_stale() {
    let project = handed_in("", &[("ann/sum.js", SUM_JS)]);
    let suite = project.read("suite.toml");
    for (keys, row) in
        [("", "\nann,ann,1,1,"), ("languages = ['c', 'cpp', 'java', 'python']", "\nann,ann,0,1,")]
    {
        project.write("suite.toml", format!("{keys}\n{suite}"));
        project.markwell(&["grade", "suite.toml", "work", "--out", "out"]).exits(0);
        assert!(project.read("out/grades.csv").contains(row));
    }
}
