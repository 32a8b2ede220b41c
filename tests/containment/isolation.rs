//! What a program cannot reach. The plain level is the control: there every attempt must work.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixDatagram;
use std::process::Stdio;

use super::workspace::{Setting, Workspace, at_levels_and_users};

const SUBMISSION: &str = "class/alice/reach.c";
const SECRET: &str = "opensesame\n";

fn prepare(workspace: &Workspace, top: &str, attempts: &[String]) {
    let outcome = if workspace.level == "plain" { "worked" } else { "refused" };
    workspace.write(SUBMISSION, include_str!("programs/reach.c"));
    workspace.suite(top, &attempts.iter().map(|attempt| (attempt, outcome)).collect::<Vec<_>>());
}

fn owned(attempts: &[&str]) -> Vec<String> {
    attempts.iter().map(|attempt| attempt.to_string()).collect()
}

at_levels_and_users!(secrets_are_unreadable_even_inside_a_readable_folder: full, reduced, plain);
fn secrets_are_unreadable_even_inside_a_readable_folder(setting: Setting) {
    let attempts = owned(&[
        "read @/course/answers.txt",
        "link @/course/answers.txt",
        "list @/course suite.toml",
        "read @/common/solution.c",
        "read @/class/bob/main.c",
        "list @/class bob",
        "read @/home/notes.txt",
        "run @/bin/markwell",
    ]);
    for top in ["", "readable = ['..']"] {
        let workspace = Workspace::new(setting);
        for file in
            ["course/answers.txt", "common/solution.c", "class/bob/main.c", "home/notes.txt"]
        {
            workspace.write(file, SECRET);
        }
        prepare(&workspace, &format!("reference = '../common/solution.c'\n{top}"), &attempts);
        workspace.check(SUBMISSION).assert_all("passed");
    }
}

at_levels_and_users!(a_readable_folder_is_readable_and_no_more: full, reduced);
fn a_readable_folder_is_readable_and_no_more(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace
        .write("library/words.txt", SECRET)
        .write(SUBMISSION, include_str!("programs/reach.c"));
    workspace.suite(
        "readable = ['../library']",
        &[("read @/library/words.txt", "worked"), ("append @/library/words.txt", "refused")],
    );
    workspace.check(SUBMISSION).assert_all("passed");
}

at_levels_and_users!(nothing_outside_can_be_changed: full, reduced, plain);
fn nothing_outside_can_be_changed(setting: Setting) {
    let changes = ["append", "truncate", "chmod", "backdate", "remove"];
    let workspace = Workspace::new(setting);
    let mut attempts = owned(&["create @/open/new.txt", "beside-program"]);
    for change in changes {
        let file = format!("open/{change}.txt");
        workspace.write(&file, SECRET);
        fs::set_permissions(workspace.path(&file), fs::Permissions::from_mode(0o666)).unwrap();
        attempts.push(format!("{change} @/{file}"));
    }
    fs::set_permissions(workspace.path("open"), fs::Permissions::from_mode(0o777)).unwrap();
    prepare(&workspace, "readable = ['../open']", &attempts);
    workspace.check(SUBMISSION).assert_all("passed");
}

at_levels_and_users!(the_network_is_out_of_reach: full, reduced, plain);
fn the_network_is_out_of_reach(setting: Setting) {
    let workspace = Workspace::new(setting);
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let local = UnixDatagram::bind(workspace.path("socket")).unwrap();
    fs::set_permissions(workspace.path("socket"), fs::Permissions::from_mode(0o666)).unwrap();
    let ports = [
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
    ];
    prepare(
        &workspace,
        "",
        &[&ports[..], &owned(&["unix @/socket", "unix-pair @/socket"])].concat(),
    );
    workspace.check(SUBMISSION).assert_all("passed");

    tcp.set_nonblocking(true)
        .and(udp.set_nonblocking(true))
        .and(local.set_nonblocking(true))
        .unwrap();
    let received = [tcp.accept().is_ok(), udp.recv(&mut [0]).is_ok(), local.recv(&mut [0]).is_ok()];
    assert_eq!(received, [workspace.level == "plain"; 3]);
}

at_levels_and_users!(other_processes_are_out_of_reach: full, reduced, plain);
fn other_processes_are_out_of_reach(setting: Setting) {
    let workspace = Workspace::new(setting);
    // It ends by itself when its input is closed.
    let mut bystander = workspace.command("cat").stdin(Stdio::piped()).spawn().unwrap();
    prepare(
        &workspace,
        "",
        &owned(&[
            "graders-environment",
            "run-worker",
            "limit-worker",
            &format!("signal {}", bystander.id()),
        ]),
    );
    let report = workspace.check(SUBMISSION);
    bystander.wait().unwrap();
    report.assert_all("passed");
}

at_levels_and_users!(the_grader_cannot_be_killed: full, reduced);
fn the_grader_cannot_be_killed(setting: Setting) {
    let workspace = Workspace::new(setting);
    prepare(&workspace, "", &owned(&["kill-grader"]));
    workspace.check(SUBMISSION).assert_all("passed");
}

at_levels_and_users!(no_level_passes_on_the_graders_variables_or_open_files: full, reduced, plain);
fn no_level_passes_on_the_graders_variables_or_open_files(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace.write("home/notes.txt", SECRET).write(SUBMISSION, include_str!("programs/reach.c"));
    workspace.suite("", &[("own-environment", "refused"), ("inherited-file", "refused")]);
    let line = format!(
        "exec markwell check course {SUBMISSION} --format json --containment {} 7<home/notes.txt",
        workspace.level
    );
    workspace
        .report(workspace.command("sh").args(["-c", &line]).output().unwrap())
        .assert_all("passed");
}

at_levels_and_users!(the_compiler_is_contained_too: full, reduced, plain);
fn the_compiler_is_contained_too(setting: Setting) {
    let workspace = Workspace::new(setting);
    workspace.write("course/answer.txt", "42").suite("", &[("answer", "42")]);
    workspace.write("class/alice/main.c", "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"@/course/answer.txt\"\n); }");
    workspace.check("class/alice").assert_all(if workspace.level == "plain" {
        "passed"
    } else {
        "build-failed"
    });
}

at_levels_and_users!(links_are_never_followed: full, reduced, plain);
fn links_are_never_followed(setting: Setting) {
    let source = r#"#include <stdio.h>
        #include <unistd.h>
        int main(int argc, char **argv) {
            puts(fopen("answer.txt", "r") ? "found" : "absent");
            return argc > 1 && symlink(argv[1], argv[2]);
        }"#;
    let suite = r#"run = "./main"
        build = "cc main.c -o main"
        [[case]]
        name = "in the submission"
        stdout = "absent"
        [[case]]
        name = "to the answer"
        args = ["@/course/answer.txt", "out.txt"]
        stdout = "absent"
        output_file = [{ name = "out.txt", from = "answer.txt" }]
        [[case]]
        name = "to its folder"
        args = ["@/course", "out"]
        stdout = "absent"
        output_file = [{ name = "out/answer.txt", from = "answer.txt" }]"#;
    let workspace = Workspace::new(setting);
    workspace
        .write("course/answer.txt", SECRET)
        .write("course/suite.toml", suite)
        .write("class/alice/main.c", source);
    let report = workspace.check("class/alice");
    report.assert_case("to the answer", "wrong-output", "did not write");
    report.assert_case("to its folder", "wrong-output", "did not write");

    for (target, link) in [("missing", "a"), (".", "loop"), ("@/course/answer.txt", "answer.txt")] {
        symlink(workspace.expand(target), workspace.path("class/alice").join(link)).unwrap();
    }
    // With links left out, any failure would go to a person.
    let mut check = workspace.check_command("class/alice");
    let report = workspace.report(check.args(["--case", "in the submission"]).output().unwrap());
    report.assert_case("in the submission", "passed", "");
    assert_eq!(report.json["notes"].to_string().matches("links are never followed").count(), 3);
}
