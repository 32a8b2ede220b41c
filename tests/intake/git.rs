//! Classes of clones, made by git itself. The deadline is the end of 4 March 2026.

use super::course::{course, scoring};
use crate::support::project::{Project, Run};

const DUE: [&str; 3] = ["--due=2026-03-04", "--time-zone=UTC", "--late-penalty=10%"];

/// `start NAME` makes a clone and enters it. `commit DAY POINTS [FOLDER]` commits a program at noon.
fn git(project: &Project, script: &str) -> String {
    let prelude = r#"export HOME=$PWD GIT_CONFIG_NOSYSTEM=1
        git config --global user.name Sample; git config --global user.email sample@example.edu
        start() { git init -q -b main "$HOME/class/$1"; cd "$HOME/class/$1"; }
        commit() {
            export GIT_COMMITTER_DATE="2026-03-0$1T12:00:00Z" GIT_AUTHOR_DATE=2026-01-01T12:00:00Z
            mkdir -p "${3:-.}"; cp "$HOME/$2.sh" "${3:-.}/main.sh"; git add -A; git commit -q --allow-empty -m work
        }"#;
    [0, 20, 50, 100].into_iter().for_each(|it| project.write(&format!("{it}.sh"), scoring(it)));
    let run = Run::of(project.command("sh").args(["-ec", &format!("{prelude}\n{script}")]));
    run.exits(0).stdout.trim().to_owned()
}

fn grade(project: &Project, flags: &[&str]) -> Run {
    project.grade("class", &[&DUE[..], flags].concat())
}

#[test]
fn each_clone_is_graded_at_its_students_deadline_and_left_as_it_was() {
    let project =
        course(&[("lab1-eve/main.sh", 100)]).with("more.csv", "student,extension\nben,3d\n").with(
            "book.csv",
            "Name,GitHub username,Lab 1\nAnn Ash,ann,\nBen Birch,ben,\nCy Cedar,cy-c,\n",
        );
    let id = git(
        &project,
        r#"start lab1-ann; commit 2 20; commit 4 50; git rev-parse HEAD; commit 7 100; git gc -q
        echo 'echo uncommitted' > main.sh
        for key in core.fsmonitor core.pager filter.x.smudge; do git config $key "touch $HOME/ran"; done
        echo '* filter=x' > .git/info/attributes
        start lab1-ben; commit 4 50; commit 7 100; commit 8 0
        start lab1-cy-c; commit 5 100
        start lab1-dan; commit 1 20; git checkout -qb side; commit 2 100; git checkout -q main
        GIT_COMMITTER_DATE=2026-03-06T12:00:00Z git merge -q --no-ff side -m merge"#,
    );
    let clones = || {
        Vec::from_iter(
            project.contents().into_iter().filter(|it| !it.0.starts_with(project.path("out"))),
        )
    };
    let before = clones();
    let run = grade(&project, &["--git-at=due", "--extensions=more.csv", "--gradebook=book.csv"]);
    run.exits(0)
        .warns(&["no git repository in the folder of lab1-eve"])
        .says(&["has no commit up to 2026-03-04 23:59 (UTC)", "merged only later"]);
    assert_eq!(
        project.grades(&["score", "status"]),
        ["50|graded", "100|graded", "0|review", "20|review", "100|graded"]
    );
    assert_eq!(
        project.read("out/gradebook.csv"),
        "Name,GitHub username,Lab 1\nAnn Ash,ann,50\nBen Birch,ben,100\nCy Cedar,cy-c,0\n"
    );
    assert_eq!(project.grades(&["commit", "handed_in"])[0], format!("{id}|2026-03-04T12:00:00Z"));
    let note = format!("Commit {id:.12} of 2026-03-04 12:00 (UTC) was graded");
    assert!(project.read("out/students/lab1-ann.html").contains(&note));
    assert!(before == clones());

    // A later time lets late work in, at its price.
    grade(&project, &["--git-at=2026-03-07 18:00"]).exits(0);
    assert_eq!(project.grades(&["score"]), ["70", "70", "90", "80", "100"]);
    let run = grade(&project, &["--git-at=2026-03-05", "--extensions=more.csv"]);
    run.says(&["lab1-ben: Commit", "is within the student's extension"]);
    assert_eq!(project.grades(&["score", "status"])[..2], ["50|graded", "50|review"]);
    grade(&project, &[]).exits(0).warns(&["graded as they are checked out"]);
    project.grade("class", &["--git-at=due"]).exits(2).complains(&["needs a deadline"]);
    project.grade("class", &["--git-at=2026-03-04"]).exits(2).complains(&["needs a time zone"]);
}

#[test]
fn a_list_of_commits_beats_any_date() {
    let project = course(&[]);
    let id = git(
        &project,
        "start ann; commit 2 20; git rev-parse HEAD; commit 3 100; start ben; commit 2 50; start cat; commit 2 50",
    );
    project.write("ids.csv", format!("student,commit\nann,{id:.10}\nben,{id}\n"));
    grade(&project, &["--git-commits=ids.csv"])
        .exits(0)
        .says(&["The clone has no commit", "The list of commits has none"]);
    assert_eq!(project.scores(), ["ann|20", "ben|", "cat|"]);
    grade(&project, &["--git-commits=ids.csv", "--git-at=due"]).exits(0);
    assert_eq!(project.scores(), ["ann|20", "ben|", "cat|50"]);
    project.write("ids.csv", "student,commit\nann,1.23E+45\n");
    grade(&project, &["--git-commits=ids.csv"]).exits(2).complains(&["ids.csv, line 2"]);
}

#[test]
fn a_history_in_doubt_gets_no_grade_and_every_kind_of_clone_gets_one() {
    let project = course(&[]);
    git(
        &project,
        r#"start backdated; commit 2 20; commit 6 50; commit 3 100
        start damaged; commit 2 100; rm -rf .git/objects/??
        start empty
        start whole; commit 2 50; commit 6 100
        git clone -q --depth 1 "file://$PWD" ../shallow; git clone -q --bare . ../bare.git
        git worktree add -q --detach ../worktree; git clone -q --separate-git-dir "$HOME/apart" . ../apart"#,
    );
    grade(&project, &["--git-at=due"])
        .exits(0)
        .says(&["one of their dates is false", "The clone is shallow"]);
    let grades = [
        "apart|50",
        "backdated|",
        "bare|50",
        "damaged|",
        "empty|",
        "shallow|",
        "whole|50",
        "worktree|50",
    ];
    assert_eq!(project.grades(&["name", "score"]), grades);
}

#[test]
fn only_the_subfolder_counts_in_a_commit_a_folder_or_a_zip() {
    let project = course(&[("ben/labs/two/main.sh", 50), ("ben/main.sh", 100), ("cat/main.sh", 100), ("cat/starter/labs/two/main.sh", 0)])
        .pack("save('class/dan.zip', zipped({'repo-main/Labs/Two/main.sh': RIGHT, 'repo-main/main.sh': WRONG}))");
    git(&project, "start ann; commit 1 100; commit 2 20 labs/two; commit 6 50 labs/two");
    grade(&project, &["--git-at=due", "--subdir=labs/two/"])
        .exits(0)
        .says(&["cat: The submission has no folder labs/two."]);
    assert_eq!(project.grades(&["score"]), ["20", "50", "", "100"]);
    let check =
        |subdir: &str| project.markwell(&["check", "suite.toml", "class/ben", "--subdir", subdir]);
    check("labs/two").exits(1).says(&["Score: 50 / 100", "--subdir=labs/two"]);
    check("../cat").exits(2).complains(&["must stay inside"]);
}

#[test]
fn shards_choose_the_commits_that_one_run_would() {
    let project = course(&[]);
    git(&project, "start ann; commit 2 20; commit 6 100; start ben; commit 2 50; commit 6 100");
    for shard in ["1", "2"] {
        let own = [format!("--shard={shard}/2"), format!("--out=shard{shard}")];
        project
            .markwell(&[
                "grade",
                "suite.toml",
                "class",
                &own[0],
                &own[1],
                "--git-at=due",
                DUE[0],
                DUE[1],
            ])
            .exits(0);
    }
    project.markwell(&[&["merge", "shard1", "shard2", "--out=out"], &DUE[..]].concat()).exits(0);
    assert_eq!(project.scores(), ["ann|20", "ben|50"]);
}

#[test]
fn a_team_number_is_nobodys_id() {
    let project =
        course(&[("team-1/main.sh", 20), ("team-2/main.sh", 50), ("team-ann/main.sh", 100)])
            .with("book.csv", "ID,Login,Lab\n1,ben,\n2,cy,\n3,ann,\n");
    project.grade("class", &["--gradebook=book.csv"]).exits(0);
    assert_eq!(project.read("out/gradebook.csv"), "ID,Login,Lab\n1,ben,\n2,cy,\n3,ann,100\n");
}

#[test]
fn work_on_the_next_lab_does_not_make_this_one_late() {
    let project = course(&[]);
    git(
        &project,
        "start ann; commit 4 50 one; commit 6 20 two; start ben; commit 4 50 one; commit 6 100 one; commit 7 20 two",
    );
    grade(&project, &["--git-at=2026-03-08", "--subdir=one"]).exits(0);
    assert_eq!(project.scores(), ["ann|50", "ben|80"]);
}
