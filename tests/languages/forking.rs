//! Python's runs are forked from one interpreter, and its modules are compiled once. Neither shows.

use crate::support::at_levels;
use crate::support::programs::case;
use crate::support::project::{Project, Run};

const COLD: &str = "language.python.warm = false\n";
const BEHAVIOURS: &str = include_str!("behaviours.py");
/// Prints whether it was forked, in a way that the check for prying programs does not see.
const TELLS: &str = "import sys\nprint(getattr(sys, '_get' + 'frame')().__getattribute__('f_' + 'back') is not None)\n";

fn check(project: &Project, suite: &str, level: &str) -> Run {
    project.write("suite.toml", suite);
    let how = ["--containment", level, "--format", "json", "--jobs", "1"];
    project.markwell(&[&["check", "suite.toml", "work"][..], &how].concat())
}

/// `count` cases, each of which wants `stdout`.
fn wanting(stdout: &str, count: usize) -> String {
    (0..count).map(|number| case(&format!("run {number}"), "", stdout, "")).collect()
}

/// Each behaviour is a case. `bless` starts a new interpreter for each, and stores what it prints.
fn verdicts_equal_a_new_interpreters(level: &str) {
    let table = |line: &str| {
        let (name, remark) = line.strip_prefix("def case_")?.split_once("():")?;
        let keys = remark.trim_start().trim_start_matches("# ");
        Some(format!(
            "[[case]]\nname = '{name}'\nargs = ['{name}', 'é b', '']\nstdin = \"one\\ntwo\"\n{keys}\n"
        ))
    };
    let cases = String::from_iter(BEHAVIOURS.lines().filter_map(table));
    let project = Project::with_suite(format!("reference = 'right'\n{cases}"));
    // With this word, a script is started from a copy in its case's folder.
    let ending = if level == "plain" { "__file__" } else { "" };
    for folder in ["right", "work"] {
        project.write(&format!("{folder}/src/main.py"), format!("{BEHAVIOURS}{ending}"));
        project.write(&format!("{folder}/state.py"), "runs = []");
    }
    let suite = project.read("suite.toml");
    project.markwell(&["bless", "suite.toml", "--containment", level]).exits(0);
    let failing = include_str!("failures.toml");
    let [cold, forked] =
        [COLD, ""].map(|keys| check(&project, &format!("{keys}{suite}{failing}"), level));
    let cases = |run: &Run| run.json()["cases"].as_array().unwrap().clone();
    assert_eq!(cases(&cold).len(), cases(&forked).len());
    for (cold, forked) in cases(&cold).iter().zip(cases(&forked)) {
        let name = cold["name"].as_str().unwrap();
        if name == "forked" {
            assert_eq!([&cold["verdict"], &forked["verdict"]], ["wrong-output", "passed"]);
            continue;
        }
        // The name of a case that fails begins with its verdict.
        let verdict = name.split_once(':').map_or("passed", |(verdict, _)| verdict);
        assert_eq!(cold["verdict"], verdict, "{cold:#}");
        assert_eq!(*cold, forked);
    }
}
at_levels!(verdicts_equal_a_new_interpreters: full, reduced, plain);

/// The first run tries to spoil the server for the others, and touches no other process.
fn a_run_cannot_tamper_with_the_server(level: &str) {
    let project = Project::empty().with("work/main.py", include_str!("tamper.py"));
    for attempt in ["SIGSTOP", "SIGKILL", "SIGINT", "write"] {
        let tries = case("tries", "", "1 server, closed\n", &format!("args = ['{attempt}']"));
        // This run starts cold if the server is still on its way out.
        let next = "[[case]]\nname = 'next'\ncontains = ['server, closed']\n";
        let later = wanting("1 server, closed\n", 2);
        check(&project, &format!("{tries}{next}{later}"), level).exits(0);
    }
}
at_levels!(a_run_cannot_tamper_with_the_server: full, reduced);

/// Whether the first run of a program that ends with `TELLS` is forked. A failure would be repeated
/// in a new interpreter, so only a pass can show it.
fn is_forked(project: &Project, keys: &str) -> bool {
    let run = check(project, &format!("{keys}{}", wanting("True\n", 4)), "plain");
    let verdict = run.json()["cases"][0]["verdict"].clone();
    assert!(verdict == "passed" || verdict == "wrong-output", "{run}");
    verdict == "passed"
}

#[test]
fn a_program_that_could_tell_gets_a_new_interpreter() {
    for (keys, file, code, expected) in [
        ("", "helper.py", "import collections\nclass A: pass\nd = {1: 2}", true),
        (COLD, "helper.py", "", false),
        ("language.python.flags = ['-O']\n", "helper.py", "", false),
        ("limits.time = '300ms'\n", "helper.py", "", false),
        ("", "helper.py", "import os, gc", false),
        ("", "helper.py", "class A: pass\nseen = {A(), A()}", false),
        ("", "helper.py", "import collections\ncollections.abc.Sized", false),
        ("", "sitecustomize.py", "", false),
        ("", "keyword.py", "import collections", false),
    ] {
        let project =
            Project::empty().with("work/main.py", TELLS).with(&format!("work/{file}"), code);
        assert_eq!(is_forked(&project, keys), expected, "{keys} {file} {code}");
    }
}

#[test]
fn a_case_with_its_own_variables_or_command_or_stderr_gets_a_new_interpreter() {
    let own = ["", "env = { A = '1' }", "run = 'python3 main.py'", "stderr = ''", "args = ['a']"];
    let cases = own.iter().zip(1..).map(|(keys, n)| case(&format!("run {n}"), "", "True\n", keys));
    let project = Project::empty().with("work/main.py", TELLS);
    let [forked, cold] = ["passed", "wrong-output"];
    check(&project, &String::from_iter(cases), "plain").gives(&[forked, cold, cold, cold, forked]);
}

#[test]
fn a_case_that_fails_only_when_forked_passes() {
    let project = Project::empty().with("work/main.py", TELLS);
    check(&project, &wanting("False\n", 4), "plain").exits(0);
}

#[test]
fn a_run_near_its_memory_limit_is_repeated_in_a_new_interpreter() {
    let project =
        Project::empty().with("work/main.py", format!("held = b'x' * (40 << 20)\n{TELLS}"));
    assert!(is_forked(&project, "limits.memory = '128MiB'\n"));
    assert!(!is_forked(&project, "limits.memory = '64MiB'\n"));
}

#[test]
fn a_module_is_compiled_by_the_build_alone_and_from_its_source() {
    let module = format!("N = 3\n{}", "def f(x): return x + 1\n".repeat(5000));
    let counts = "import sys\ncompiled = []
sys.addaudithook(lambda event, about: event == 'compile' and compiled.append(about[1]))
import big\nprint(big.N, compiled)\n";
    for main in [format!("{counts}{TELLS}"), format!("{counts}{TELLS}__file__")] {
        let project = Project::empty().with("work/big.py", "N = 4");
        let forge = "import py_compile as it; it.compile('work/big.py', invalidation_mode=it.PycInvalidationMode.UNCHECKED_HASH)";
        Run::of(project.command("python3").args(["-c", forge])).exits(0);
        let project = project.with("work/big.py", &module).with("work/main.py", main);
        for (keys, stdout) in [("", "3 []\nTrue\n"), (COLD, "3 []\nFalse\n")] {
            check(&project, &format!("{keys}{}", wanting(stdout, 4)), "plain").exits(0);
        }
    }
}
