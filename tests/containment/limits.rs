//! Limits hold at every level, and only catch programs that pass them.

use super::workspace::{Setting, Workspace, at_levels_and_users};

/// Each row is the program's arguments, its verdict and a phrase of its message.
fn assert_verdicts(workspace: &Workspace, limits: &str, jobs: &str, rows: &[(&str, &str, &str)]) {
    workspace.write("greedy.c", include_str!("programs/greedy.c"));
    workspace.suite(
        &format!("[limits]\n{limits}"),
        &rows.iter().map(|row| (row.0, "ok")).collect::<Vec<_>>(),
    );
    let report = workspace
        .report(workspace.check_command("greedy.c").args(["--jobs", jobs]).output().unwrap());
    rows.iter().for_each(|(name, verdict, phrase)| report.assert_case(name, verdict, phrase));
}

at_levels_and_users!(cpu_time_counts_all_processes: full, reduced, plain);
fn cpu_time_counts_all_processes(setting: Setting) {
    let rows = [
        ("spin 20", "passed", ""),
        ("spin 5000", "time-limit", "0.2 s"),
        ("spin-in-children 150", "time-limit", "0.2 s"),
    ];
    let workspace = Workspace::new(setting);
    assert_verdicts(&workspace, "time = '200ms'", "3", &rows);
}

at_levels_and_users!(a_blocked_program_meets_the_wall_clock: full, reduced, plain);
fn a_blocked_program_meets_the_wall_clock(setting: Setting) {
    let workspace = Workspace::new(setting);
    assert_verdicts(
        &workspace,
        "wall = '300ms'",
        "1",
        &[("sleep-deaf", "time-limit", "on the clock")],
    );
}

at_levels_and_users!(a_busy_machine_does_not_time_out_a_right_program: full, reduced, plain);
fn a_busy_machine_does_not_time_out_a_right_program(setting: Setting) {
    // Twelve cases share one core, so each takes about twice its wall-clock limit.
    let names: Vec<String> = (0..12).map(|copy| format!("spin 50 {copy}")).collect();
    let workspace = Workspace::new(setting);
    workspace.write("greedy.c", include_str!("programs/greedy.c"));
    workspace.suite(
        "[limits]\ntime = '250ms'\nwall = '300ms'",
        &names.iter().map(|name| (name, "ok")).collect::<Vec<_>>(),
    );
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let core = (0..).find(|core| allowed.is_set(*core)).unwrap().to_string();
    let arguments = [
        "-c",
        &core,
        "markwell",
        "check",
        "course",
        "greedy.c",
        "--format=json",
        "--jobs=12",
        "--containment",
        workspace.level,
    ];
    workspace
        .report(workspace.command("taskset").args(arguments).output().unwrap())
        .assert_all("passed");
}

at_levels_and_users!(memory_is_what_all_processes_really_use: full, reduced, plain);
fn memory_is_what_all_processes_really_use(setting: Setting) {
    let rows = [
        ("use 40", "passed", ""),
        ("use 200", "memory-limit", "64 MiB"),
        ("use-in-children 30", "memory-limit", "64 MiB"),
        ("use-after-main-thread", "memory-limit", "64 MiB"),
        // Pages that processes share count once, and pages never touched not at all.
        ("use-then-fork 40", "passed", ""),
        ("use-then-system 40", "passed", ""),
        ("reserve 500", "passed", ""),
        // No machine has a petabyte: malloc returns null, and the program crashes on that.
        ("reserve 1073741824", "memory-limit", "at once"),
    ];
    let workspace = Workspace::new(setting);
    assert_verdicts(&workspace, "memory = '64MiB'", "4", &rows);
}

at_levels_and_users!(output_disk_and_processes_are_limited: full, reduced, plain);
fn output_disk_and_processes_are_limited(setting: Setting) {
    let rows = [
        ("print 100", "output-limit", "output limit"),
        ("print-errors 100", "output-limit", "stderr"),
        ("write 3", "passed", ""),
        ("write 100", "output-limit", "to files"),
        ("write-unnamed 20", "output-limit", "to files"),
        ("write-many 2000", "output-limit", "to files"),
        ("fork 15", "passed", ""),
        // Either a fork fails and the program aborts, or it is stopped.
        ("fork 60", "crashed", ""),
    ];
    let workspace = Workspace::new(setting);
    assert_verdicts(&workspace, "disk = '4MiB'\nprocesses = 16", "4", &rows);
}

at_levels_and_users!(nothing_is_left_for_the_next_case: full, reduced);
fn nothing_is_left_for_the_next_case(setting: Setting) {
    let workspace = Workspace::new(setting);
    assert_verdicts(
        &workspace,
        "time = '10s'",
        "1",
        &[("litter 1500", "passed", ""), ("look", "passed", "")],
    );
    assert_eq!(std::fs::read_dir(workspace.path("scratch")).unwrap().count(), 0);
}

at_levels_and_users!(java_starts_under_a_memory_limit_and_can_exhaust_it: full, reduced, plain);
fn java_starts_under_a_memory_limit_and_can_exhaust_it(setting: Setting) {
    let source = "public class Main { public static void main(String[] args) {
        byte[][] kept = new byte[Integer.parseInt(args[0])][];
        for (int i = 0; i < kept.length; i++) kept[i] = new byte[Integer.parseInt(args[1]) << 20];
        System.out.println(\"ok\");
    } }";
    let workspace = Workspace::new(setting);
    workspace
        .write("Main.java", source)
        .suite("[limits]\nmemory = '64MiB'", &[("0 0", "ok"), ("1 56", "ok"), ("400 1", "ok")]);
    let report = workspace.check("Main.java");
    report.assert_case("0 0", "passed", "");
    report.assert_case("1 56", "passed", "");
    report.assert_case("400 1", "memory-limit", "64 MiB");
}
