//! `--slurm`, against a real Slurm of one node.

use super::course::{Course, SCORES, UNCONTAINED, assert_same_reports, course};
use crate::support::project::{MARKWELL, Run};

#[test]
#[ignore = "needs root and Slurm"]
fn an_array_job_grades_resumes_and_regrades() {
    assert!(rustix::process::geteuid().is_root(), "Slurm's daemons need root");
    let project = course();
    project.write("slurm.sh", include_str!("slurm.sh"));
    // The partition has no default, so nothing runs unless the option gets through.
    let script = format!(
        r#"grade() {{
            name=$1 && shift
            markwell grade suite class --out "Bob's 100% out" --slurm --tasks 2 {} "$@" > "$name" 2>&1
            echo "exit $?" >> "$name"
            touch runs.log && sort runs.log > "$name.runs" && rm runs.log
        }}
        grade refused --sbatch --partition=none

        touch pause-ben
        store="Bob's 100% out/markwell-store"
        (until grep -qs ben runs.log && [ -e "$store/slurm/shards/2/1/markwell-store/finished.json" ]; do sleep 0.1; done
         scancel "$(squeue --noheader --format=%F | head -n 1)_2") &
        grade cancelled --sbatch=--partition=short
        wait && rm pause-ben

        grade resumed --sbatch=--partition=short
        grade unchanged --sbatch=--partition=short"#,
        UNCONTAINED.join(" ")
    );
    let mut unshare = project.command("unshare");
    unshare.args(["--net", "--uts", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"]);
    Run::of(unshare.args(["sh", "slurm.sh", "sh", "-c", &script])).exits(0);

    for (name, phrases) in [
        ("refused", &["Slurm did not take the job", "invalid partition", "exit 3"][..]),
        ("cancelled", &["1 of 2 Slurm tasks did not finish. Task 2:", "CANCELLED", "exit 3"]),
        ("resumed", &["Graded 4 submissions", "exit 0"]),
        ("unchanged", &["Graded 4 submissions", "exit 0"]),
    ] {
        let said = project.read(name).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{name}: {said}");
    }
    let resumed = project.read("resumed.runs");
    assert!(
        resumed.contains("ben") && !resumed.contains("ann") && !resumed.contains("cat"),
        "{resumed}"
    );
    assert_eq!(project.read("unchanged.runs"), "");
    assert_eq!(project.scores("Bob's 100% out"), SCORES);
    project.grade("local", &UNCONTAINED).exits(0);
    assert_same_reports(&project, "Bob's 100% out", "local");
}

#[test]
fn a_machine_without_slurm_says_so() {
    let project = course();
    let arguments = ["grade", "suite", "class", "--out", "out", "--slurm"];
    Run::of(project.command(MARKWELL).args(arguments).env("PATH", "/nowhere"))
        .exits(2)
        .complains(&["needs `sbatch`"]);
}
