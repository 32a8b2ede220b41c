//! A language that a suite defines.

use super::handed_in;
use crate::support::programs::SUM_PY;

const AWK: &str = "[language.awk]\nextensions = ['.awk']\nrun = 'awk -f {main}'\n";
const SUM_AWK: &str = "{ print $1 + $2 }\r\n";

#[test]
fn it_is_taken_beside_the_built_in_ones() {
    let run = handed_in(AWK, &[("it's mine.awk", SUM_AWK)]).check("work");
    run.exits(0).says(&[", awk, "]);
    handed_in(AWK, &[("sum.py", SUM_PY)]).check("work").exits(0);
    handed_in(AWK, &[("draft.awk", "{ print 0 }"), ("sum.awk", SUM_AWK)]).check("work").exits(0);
    let only = format!("languages = ['awk']\n{AWK}");
    handed_in(&only, &[("sum.py", SUM_PY)]).check("work").exits(1).says(&["takes awk"]);
}

#[test]
fn its_build_runs_once_and_its_error_is_shown() {
    let keys = "[language.tiny]\nextensions = ['tiny']\nbuild = ['cc', '-xc', '{sources}']\nrun = './a.out'";
    let main = "int puts(const char *); extern char n[]; int main(void) { puts(n); }";
    handed_in(keys, &[("a.tiny", main), ("b.tiny", "char n[] = \"3\";")]).check("work").exits(0);
    let run = handed_in(keys, &[("a.tiny", "\nint x = ;")]).check_json("work");
    run.gives(&["build-failed"]).says(&["a.tiny:2"]);
}

#[test]
fn it_replaces_a_built_in_one_and_may_ask_for_a_name() {
    let keys = "[language.shell]\nrun = 'awk -f main.sh'";
    handed_in(keys, &[("mine.sh", "#!/bin/sh\n{ print 3 }")]).check("work/mine.sh").exits(0);
}

#[test]
fn doctor_and_the_bundles_know_its_tools() {
    let keys =
        "languages = ['odd']\n[language.odd]\nextensions = ['odd']\nrun = 'absent-tool {main}'";
    let project = handed_in(keys, &[("a.odd", "")]);
    project.check_json("work").exits(3).gives(&["grader-error"]).says(&["absent-tool"]);
    project.markwell(&["doctor", "suite.toml"]).exits(3).says(&["absent-tool"]);
    let bundle = ["bundle", "gitlab", "suite.toml", "--output", "ci"];
    assert!(project.markwell(&bundle).exits(0).stderr.contains("has no `packages`"));
    let project = handed_in(&format!("{keys}\npackages = ['odd-tools']"), &[]);
    project.markwell(&bundle).exits(0).never_says(&["`packages`"]);
    assert!(project.read("ci/.markwell/install-tools").contains("wanted odd-tools odd-tools"));
}

#[test]
fn a_changed_command_makes_results_stale() {
    let project = handed_in(AWK, &[("ann/sum.awk", SUM_AWK)]);
    let suite = project.read("suite.toml");
    for (tool, row) in [("awk -f", "\nann,ann,1,1,"), ("cat", "\nann,ann,0,1,")] {
        project.write("suite.toml", suite.replace("awk -f", tool));
        project.markwell(&["grade", "suite.toml", "work", "--out", "out"]).exits(0);
        assert!(project.read("out/grades.csv").contains(row));
    }
}

#[test]
fn a_table_that_defines_too_little_is_refused() {
    for (keys, complaint) in [
        ("[language.awk]\nextensions = ['awk']", "needs `run`"),
        ("[language.awk]\nrun = 'awk'", "needs `extensions`"),
        ("[language.awk]\nextensions = ['a/b']\nrun = 'awk'", "no extension"),
        ("[language.awk]\nflags = []", "unknown language `awk`"),
    ] {
        handed_in(keys, &[("a.awk", "")]).check("work").exits(2).complains(&[complaint]);
    }
}
