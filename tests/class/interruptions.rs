//! A kill, a full disk, and two runs at once.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::course::{Course, SCORES, UNCONTAINED, assert_same_reports, course};
use crate::support::project::{MARKWELL, Project, Run, TIMEOUT};

fn start(project: &Project) -> Child {
    let mut command = project.process(MARKWELL);
    command.args(["grade", "suite", "class", "--out", "out", "--jobs", "1"]).args(UNCONTAINED);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a run, and returns once it is held up by the third student's program.
fn start_and_hold(project: &Project) -> Child {
    project.write("pause-cat", "");
    let (run, began) = (start(project), Instant::now());
    while !fs::read_to_string(project.path("runs.log")).is_ok_and(|log| log.contains("cat")) {
        assert!(began.elapsed() < TIMEOUT);
        std::thread::sleep(Duration::from_millis(10));
    }
    run
}

fn kill_half_way(project: &Project) {
    let mut run = start_and_hold(project);
    run.kill().unwrap();
    run.wait().unwrap();
    fs::remove_file(project.path("pause-cat")).unwrap();
    project.runs();
}

#[test]
fn after_a_kill_the_same_command_goes_on_and_ends_the_same() {
    let project = course();
    kill_half_way(&project);
    project.grade("out", &UNCONTAINED).exits(0);
    assert_eq!(project.runs(), ["cat 0", "cat 2", "cat 3", "dan 0", "dan 2", "dan 3"]);
    project.grade("fresh", &UNCONTAINED).exits(0);
    assert_same_reports(&project, "out", "fresh");
}

#[test]
fn a_regrade_that_was_killed_still_shows_every_move_and_cannot_be_merged() {
    let project = course();
    project.grade("out", &UNCONTAINED).exits(0);
    project.runs();
    project.edit("suite/suite.toml", "stdout = \"6\\n\"", "stdout = \"5\\n\"");
    kill_half_way(&project);
    assert_eq!(project.scores("out"), SCORES);
    project.markwell(&["merge", "out", "--out", "all"]).exits(2).complains(&["out is unfinished"]);
    project.grade("out", &UNCONTAINED).says(&[
        "3 grades moved: - ann: 7 / 7 -> 5 / 7 - cat: 1 / 7 -> 3 / 7 - dan: 2 / 7 -> 0 / 7",
    ]);
}

#[test]
fn a_second_run_waits_for_the_first() {
    let project = course();
    let mut first = start_and_hold(&project);
    let mut second = start(&project);
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.contains("waiting for another markwell")));
    fs::remove_file(project.path("pause-cat")).unwrap();
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    assert_eq!(project.runs().len(), 12);
    assert_eq!(project.scores("out"), SCORES);
}

/// The disk grows a little after each failure, so that it fills at every stage of a run.
#[test]
#[ignore = "needs user namespaces"]
fn after_a_full_disk_the_same_command_ends_the_same_with_namespaces() {
    let project = course();
    let script = format!(
        "mkdir disk && mount -t tmpfs -o size=4k tmpfs disk || exit 9
        for size in $(seq 8 8 800); do
            markwell grade suite class --out disk/out --jobs 1 {} > /dev/null 2>> errors
            status=$?
            echo $status
            [ $status = 3 ] || break
            mount -t tmpfs -o remount,size=${{size}}k tmpfs disk || exit 9
        done
        cp -R disk/out out",
        UNCONTAINED.join(" ")
    );
    let run = Run::of(project.command("unshare").args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        &script,
    ]));
    assert!(run.exits(0).stdout.ends_with("3\n3\n3\n3\n3\n0\n"), "{run}");
    let errors = project.read("errors").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(errors.matches("Free some space and repeat the command").count(), run.count("3"));
    for stage in ["markwell-store/results/", "out/students/", "out/index.html"] {
        assert!(errors.contains(stage), "the disk never filled at {stage}");
    }
    project.grade("fresh", &UNCONTAINED).exits(0);
    assert_same_reports(&project, "out", "fresh");
}
