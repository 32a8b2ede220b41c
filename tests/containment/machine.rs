//! A failure that the machine could explain is a `grader-error`, and any other stays the student's.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::workspace::{Report, Setting, Workspace, at_levels_and_users};

/// A workspace whose one case gives `needy.c` this argument.
fn needing(setting: Setting, limits: &str, need: &str) -> Workspace {
    let workspace = Workspace::new(setting);
    workspace.write("needy.c", include_str!("programs/needy.c"));
    assert!(
        workspace
            .command("cc")
            .args(["needy.c", "-pthread", "-o", "needy"])
            .status()
            .unwrap()
            .success()
    );
    workspace.suite(&format!("[limits]\n{limits}"), &[(need, "ok")]);
    workspace
}

fn check_after(workspace: &Workspace, line: &str) -> Report {
    let check = "exec markwell check course needy --format json --jobs 1 --containment";
    let line = format!("{line} && {check} {}", workspace.level);
    workspace.report(workspace.command("bash").args(["-c", &line]).output().unwrap())
}

at_levels_and_users!(a_soft_limit_is_raised_and_a_hard_one_is_the_machines_fault: full, reduced, plain);
fn a_soft_limit_is_raised_and_a_hard_one_is_the_machines_fault(setting: Setting) {
    for (need, limit, phrase) in [
        ("stack", "-s 8192", "the stack"),
        ("files", "-n 100", "open files"),
        ("disk", "-f 1000", "size of files"),
        ("reserve", "-v 1000000", "memory"),
        ("reserve", "-d 1000000", "memory"),
    ] {
        let workspace = needing(setting, "stack = '64MiB'", need);
        check_after(&workspace, &format!("ulimit -S {limit}")).assert_all("passed");
        let report = check_after(&workspace, &format!("ulimit {limit}"));
        report.assert_case(need, "grader-error", phrase);
    }
}

at_levels_and_users!(a_hard_limit_on_cpu_time_or_processes_is_the_machines_fault: full);
fn a_hard_limit_on_cpu_time_or_processes_is_the_machines_fault(setting: Setting) {
    let workspace = needing(setting, "time = '3s'", "time");
    check_after(&workspace, "ulimit -t 1").assert_case("time", "grader-error", "CPU time");
    // Any other user has processes here that the test cannot count.
    if workspace.is_root() {
        workspace.suite("", &[("threads", "ok")]);
        check_after(&workspace, "ulimit -S -u 40").assert_all("passed");
        check_after(&workspace, "ulimit -u 40").assert_case("threads", "grader-error", "processes");
    }
}

at_levels_and_users!(a_limit_that_explains_nothing_changes_no_verdict: full);
fn a_limit_that_explains_nothing_changes_no_verdict(setting: Setting) {
    let workspace = needing(setting, "stack = '64MiB'", "nothing");
    check_after(&workspace, "ulimit -n 100 -f 1000 -s 8192").assert_all("passed");
    workspace.suite("[limits]\nstack = '64MiB'", &[("nothing", "other")]);
    check_after(&workspace, "ulimit -s 8192 -n 1024 -t 100").assert_all("wrong-output");
}

/// The processes under `pid` that have this name.
fn descendants_called(pid: &str, name: &str) -> Vec<Pid> {
    let read = |path: String| fs::read_to_string(path).unwrap_or_default();
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.map(|it| read(format!("{}/children", it.path().display()))).collect();
    let mut found =
        Vec::from_iter(children.split_whitespace().flat_map(|it| descendants_called(it, name)));
    if read(format!("/proc/{pid}/comm")).trim() == name {
        found.extend(Pid::from_raw(pid.parse().unwrap()));
    }
    found
}

/// Checks `submission`, and sends `signal` to every process of that name that the check starts.
fn check_under_fire(workspace: &Workspace, submission: &str, name: &str, signal: Signal) -> Report {
    let mut command = workspace.check_command(submission);
    let mut grader = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while grader.try_wait().unwrap().is_none() {
        for pid in descendants_called(&grader.id().to_string(), name) {
            let _ = kill_process(pid, signal);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    workspace.report(grader.wait_with_output().unwrap())
}

at_levels_and_users!(a_signal_from_outside_is_the_machines_fault_however_often_it_comes: full, reduced, plain);
fn a_signal_from_outside_is_the_machines_fault_however_often_it_comes(setting: Setting) {
    for (signal, wall) in [(Signal::TERM, "20s"), (Signal::KILL, "20s"), (Signal::STOP, "500ms")] {
        let workspace = needing(setting, &format!("wall = '{wall}'"), "patience");
        let report = check_under_fire(&workspace, "needy", "needy", signal);
        report.assert_case("patience", "grader-error", "outside");
    }
}

at_levels_and_users!(a_jvm_or_a_compiler_that_is_told_to_end_is_the_machines_fault: full);
fn a_jvm_or_a_compiler_that_is_told_to_end_is_the_machines_fault(setting: Setting) {
    let workspace = Workspace::new(setting);
    let main = "class Main { public static void main(String[] words) throws Exception { Thread.sleep(9000); } }";
    workspace.write("Main.java", main).suite("[limits]\nwall = '20s'", &[("once", "ok")]);
    let report = check_under_fire(&workspace, "Main.java", "java", Signal::TERM);
    report.assert_case("once", "grader-error", "outside");
    // Only this build lasts long enough to be hit for certain, so the sample does not show it.
    workspace.write("class/alice/Makefile", "all:\n\tsleep 9\n").write("class/alice/main.c", "");
    workspace.suite("build = 'make'\nrun = 'true'", &[("once", "")]);
    let report = check_under_fire(&workspace, "class/alice", "sleep", Signal::TERM);
    report.assert_case("once", "grader-error", "outside");
}

at_levels_and_users!(a_program_that_signals_itself_has_only_itself_to_blame: full, reduced, plain);
fn a_program_that_signals_itself_has_only_itself_to_blame(setting: Setting) {
    let workspace = needing(setting, "", "nothing");
    let rows =
        [("raise", "crashed"), ("kill", "crashed"), ("stop", "time-limit"), ("143", "wrong-exit")];
    workspace.suite("[limits]\nwall = '300ms'", &rows.map(|(need, _)| (need, "ok")));
    let report = workspace.check("needy");
    rows.iter().for_each(|(need, verdict)| report.assert_case(need, verdict, ""));
    workspace.write("quits.sh", "exit 143").suite("run = 'true; sh quits.sh'", &[("own", "")]);
    workspace.check("quits.sh").assert_case("own", "crashed", "");
}

at_levels_and_users!(what_containment_denies_is_the_machines_fault_and_never_a_pass: full, reduced);
fn what_containment_denies_is_the_machines_fault_and_never_a_pass(setting: Setting) {
    let workspace = needing(setting, "", "nothing");
    let at_reduced = if setting.level == "full" { "passed" } else { "grader-error" };
    let rows = [
        ("segment", "ok", "grader-error"),
        ("socket", "ok", at_reduced),
        ("folder", "ok", at_reduced),
        // The C library tries a socket for this, and does without.
        ("account", "other", "wrong-output"),
    ];
    workspace.suite("", &rows.map(|(need, stdout, _)| (need, stdout)));
    let report = workspace.check("needy");
    rows.iter().for_each(|(need, _, verdict)| report.assert_case(need, verdict, ""));
}

at_levels_and_users!(a_large_input_does_not_change_the_memory_verdicts_after_it: full, reduced, plain);
fn a_large_input_does_not_change_the_memory_verdicts_after_it(setting: Setting) {
    let workspace = needing(setting, "", "nothing");
    workspace.write("course/large.txt", &"x".repeat(24 << 20));
    let large =
        "[[case]]\nname = 'large'\nargs = ['nothing']\nstdin_file = 'large.txt'\nstdout = 'ok'";
    let names = Vec::from_iter((0..8).map(|number| (format!("touch {number}"), "ok")));
    workspace.suite(&format!("[limits]\nmemory = '8MiB'\n{large}"), &names);
    let report = check_after(&workspace, "true");
    report.assert_case("large", "passed", "");
    names.iter().for_each(|(name, _)| report.assert_case(name, "memory-limit", ""));
}

#[test]
#[ignore = "needs user namespaces"]
fn a_disk_with_less_room_than_the_limit_is_a_grader_error_with_namespaces() {
    let workspace = needing(Setting { level: "plain", user: None }, "", "disk");
    // The small disk is mounted in a namespace made for it, and is empty again when the run ends.
    let line = "mount -t tmpfs -o size=8m tmpfs scratch && exec markwell check course needy --format json --containment plain";
    let mut command = workspace.command("unshare");
    let output = command.args(["--map-root-user", "--mount", "sh", "-c", line]).output().unwrap();
    workspace.report(output).assert_case("disk", "grader-error", "no room");
}
