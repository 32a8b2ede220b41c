//! What is the machine's doing, or the level's, never becomes the student's.

use super::workspace::{Setting, Workspace, at_levels_and_users};

const OK: &str = "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n";

at_levels_and_users!(a_scripts_first_line_cannot_name_the_reference_or_markwell: full, reduced);
fn a_scripts_first_line_cannot_name_the_reference_or_markwell(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace.write_script("course/reference", "#!/bin/sh\necho ok\n");
    workspace.write_script("class/bob/python3", "#!/bin/sh\ntouch @/scratch/ran\n");
    workspace.suite("reference = 'reference'", &[("once", "ok")]);
    for (interpreter, verdict) in [
        ("@/course/reference", "grader-error"),
        ("@/bin/markwell", "build-failed"),
        ("@/class/bob/python3", "passed"),
    ] {
        workspace.write("class/alice/script", &format!("#!{interpreter}\nprint('ok')\n"));
        workspace.check("class/alice/script").assert_all(verdict);
    }
    assert!(!workspace.path("scratch/ran").exists());
}

at_levels_and_users!(a_suite_may_build_with_the_address_sanitizer: full, reduced);
fn a_suite_may_build_with_the_address_sanitizer(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace
        .write("main.c", OK)
        .suite("[language.c]\nflags = ['-fsanitize=address']", &[("once", "ok")]);
    workspace.check("main.c").assert_all("passed");
}

at_levels_and_users!(a_build_may_leave_links_and_record_its_own_folder: full, reduced, plain);
fn a_build_may_leave_links_and_record_its_own_folder(setting: Setting) {
    let build = "build = 'cc -shared -fPIC ok.c -o libok.so && cc main.c -L. -lok -Wl,-rpath,$PWD -o real && ln -s real main'\nrun = './main'";
    let cases: Vec<(String, &str)> = (0..8).map(|number| (number.to_string(), "ok")).collect();
    let workspace = Workspace::new(setting);
    workspace
        .write("class/alice/ok.c", &OK.replace("main", "ok"))
        .write("class/alice/main.c", "int ok(void);\nint main(void) { ok(); }\n");
    workspace.suite(build, &cases);
    workspace
        .report(workspace.check_command("class/alice").arg("--jobs=4").output().unwrap())
        .assert_all("passed");
}

at_levels_and_users!(a_global_array_that_no_machine_holds_is_a_memory_limit: full);
fn a_global_array_that_no_machine_holds_is_a_memory_limit(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace
        .write("main.c", "int grid[1000000][1000000];\nint main(void) { return grid[1][1]; }\n")
        .suite("", &[("once", "")]);
    workspace.check("main.c").assert_case("once", "memory-limit", "at once");
}

at_levels_and_users!(a_kill_from_outside_gets_a_second_try: plain);
fn a_kill_from_outside_gets_a_second_try(setting: Setting) {
    // Only the plain level lets a program remember that it has been killed once.
    let source =
        "#!/bin/sh\n[ -e @/scratch/killed ] || { : > @/scratch/killed; kill -9 $$; }\necho ok\n";
    let workspace = Workspace::new(setting);
    workspace.write("script", source).suite("", &[("once", "ok")]);
    workspace.check("script").assert_all("passed");
}

#[test]
#[ignore = "needs user namespaces"]
fn a_full_disk_is_a_grader_error_with_namespaces() {
    let workspace = Workspace::new(Setting { level: "plain", user: None });
    workspace
        .write("script", "#!/bin/sh\nhead -c 3000000 /dev/zero > big && echo ok\n")
        .suite("", &[("once", "ok")]);
    // The small disk is mounted in a namespace made for it.
    let line = "mount -t tmpfs -o size=1m tmpfs scratch && exec markwell check course script --format json --containment plain";
    let mut command = workspace.command("unshare");
    let report = workspace
        .report(command.args(["--map-root-user", "--mount", "sh", "-c", line]).output().unwrap());
    report.assert_case("once", "grader-error", "disk");
}
