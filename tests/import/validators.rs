//! The default validator's flags, and a package's own validators.

use super::{CURRENT, check, import, package};
use crate::support::programs::shell;

#[test]
fn flags_come_from_the_problem_the_group_and_the_case() {
    let legacy = package(
        "validator_flags: float_absolute_tolerance 0.5",
        &["sample/1", "secret/a", "secret/g/b"],
    )
    .with("p/data/secret/g/testdata.yaml", "output_validator_flags: case_sensitive");
    import(&legacy).exits(0);
    check(&legacy, "sed 's/1/1.5/' | tr a-z A-Z").gives(&["passed", "passed", "wrong-output"]);
    check(&legacy, "sed 's/1/1.6/'").says(&["not within 0.5 of"]);

    let current = package(CURRENT, &["secret/g/a", "secret/g/b"])
        .with("p/data/secret/test_group.yaml", "output_validator_args: [space_change_sensitive]")
        .with("p/data/secret/g/b.yaml", "output_validator_args: []");
    import(&current).exits(0);
    check(&current, "tr -d '\\n'").gives(&["wrong-output", "passed"]);
}

#[test]
fn a_validator_of_several_files_gets_its_flags_and_the_outputs_own_bytes() {
    let main = "#include <stdio.h>\n#include \"verdict.h\"\n\
        int main(int count, char **words) { return verdict(count == 5 && getchar() == words[4][0] && getchar() == '\\r'); }";
    let project = package("validation: custom\nvalidator_flags: q", &["secret/a"])
        .with("p/output_validators/v/main.c", main)
        .with("p/output_validators/v/verdict.h", "int verdict(int);")
        .with(
            "p/output_validators/v/verdict.c",
            "int verdict(int right) { return right ? 42 : 43; }",
        );
    import(&project).exits(0).says(&["the package's validator, with q"]);
    check(&project, "printf 'q\\r\\n'").gives(&["passed"]);
    check(&project, "echo q").gives(&["wrong-output"]);
}

#[test]
fn a_validator_may_bring_its_own_build_script() {
    let project = package(CURRENT, &["secret/a"])
        .with("p/output_validator/build", shell("cat head body > run"))
        .with("p/output_validator/head", "#!/bin/sh\n")
        .with("p/output_validator/body", "cmp -s - \"$2\" && exit 42\nexit 43\n");
    import(&project).exits(0);
    check(&project, "cat").gives(&["passed"]);
    check(&project, "tr a A").gives(&["wrong-output"]);
}

#[test]
fn an_interactive_validator_talks_with_the_program_in_both_formats() {
    let judge = "import sys\nprint(len(open(sys.argv[1]).read()), flush=True)\n\
        sys.exit(42 if input() == 'ok 2' else 43)";
    for (yaml, place) in [
        ("validation: custom interactive", "output_validators/judge.py"),
        (&format!("{CURRENT}type: interactive"), "output_validator/judge.py"),
    ] {
        let project = package(yaml, &["sample/a"])
            .with("p/data/secret/b.in", "b\n")
            .with(&format!("p/{place}"), judge)
            .with("p/submissions/accepted/ok.py", "print('ok', input())");
        import(&project).exits(0).says(&["interactive validator", "slowest accepted run"]);
        check(&project, "cat").gives(&["wrong-output"; 2]).says(&["judge | 2"]);
    }
}

#[test]
fn validators_that_would_not_work_here_are_refused_or_named() {
    let custom = || package("validation: custom", &["secret/a"]);
    let two = custom().with("p/output_validators/a.py", "").with("p/output_validators/b.py", "");
    import(&two).exits(2).complains(&["one checker"]);
    import(&custom().with("p/output_validators/a.kt", ""))
        .exits(2)
        .complains(&["a.kt is not in C"]);
    let broken = custom().with("p/output_validators/a.c", "int main(");
    import(&broken).exits(2).complains(&["checker cannot be built"]);
    assert!(!broken.path("s").exists());

    let unused = package("", &["secret/a"])
        .with("p/output_validators/a.py", "")
        .with("p/input_validators/no.py", "raise SystemExit(43)");
    import(&unused).exits(0).says(&["does not ask for", "input validator was left out"]);
    assert!(!unused.path("s/validator").exists());
    check(&unused, "echo b").gives(&["wrong-output"]);
}
