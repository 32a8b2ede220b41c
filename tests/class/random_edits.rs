//! After any edits to a suite and a class, a regrade writes the very files that a first run does.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::course::{Course, assert_same_reports};
use crate::support::project::Project;

/// Each submission's files. Every case gives a number, and wants it doubled unless it has been edited.
const WORK: [&[(&str, &str)]; 10] = [
    &[("a.sh", "#!/bin/sh\nread n; echo $((n * 2))")],
    &[("a.sh", "#!/bin/sh\nread n; echo $((n * n))")],
    &[("a.sh", "#!/bin/sh\nread n; [ $n = 1 ] && kill -SEGV $$; echo $((n + 2))")],
    &[("a.sh", "#!/bin/sh\nread n; read by < LIBRARY; echo $((n * by))")],
    &[("main.py", "print(4)"), ("more.tar.gz", "not unpacked")],
    &[("main.py", "import help\nprint(help.twice(int(input())))"), ("help.py", "twice = abs")],
    &[("a.c", "#include <stdio.h>\nint main(void) { int unused; return !puts(\"4\"); }")],
    &[("main.py", "print(2)"), ("final.py", "print(2 * int(input()))")],
    &[("main.py", "print(")],
    &[("note.txt", "late")],
];
const GROUPS: [&str; 3] = ["red", "green", "blue"];

#[derive(Clone, Default)]
struct Case {
    name: usize,
    input: usize,
    output: usize,
    points: usize,
    group: usize,
    is_hidden: bool,
    is_bonus: bool,
    is_checked: bool,
}

struct Term {
    project: Project,
    cases: Vec<Case>,
    /// The order of the groups' tables. The last one requires the first.
    groups: [usize; 3],
    deduction: Option<usize>,
    diagnoses: bool,
}

impl Term {
    fn new() -> Self {
        let case =
            |n| Case { name: n, input: n, output: 2 * n, points: 1, group: n, ..Case::default() };
        let (project, cases) = (Project::empty(), (0..3).map(case).collect());
        let term = Self { project, cases, groups: [0, 1, 2], deduction: None, diagnoses: true };
        (0..WORK.len()).for_each(|student| term.hand_in(student, student));
        term.write_checker(0);
        term.write_library(2, 0o644);
        term.project.write("suite/reference.sh", WORK[0][0].1);
        term.project.write("suite/valid.sh", "#!/bin/sh\nread n; [ \"$n\" -ge 0 ]");
        term
    }

    fn hand_in(&self, student: usize, work: usize) {
        let _ = fs::remove_dir_all(self.project.path(&format!("class/s{student}")));
        let library = self.project.path("library/factor");
        for (name, text) in WORK.get(work).copied().unwrap_or_default() {
            let text = text.replace("LIBRARY", library.to_str().unwrap());
            self.project.write(&format!("class/s{student}/{name}"), text);
        }
    }

    fn write_checker(&self, accepted: usize) {
        let text = format!("#!/bin/sh\nread n; [ \"$n\" = {accepted} ] && exit 42; exit 43");
        self.project.write("suite/checker", text);
    }

    /// The file keeps its size and its time, as it may when it is restored from an archive.
    fn write_library(&self, factor: usize, mode: u32) {
        self.project.write("library/factor", format!("{factor}\n"));
        let file = fs::File::open(self.project.path("library/factor")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        file.set_permissions(fs::Permissions::from_mode(mode)).unwrap();
    }

    fn edit(&mut self, (kind, place, value): (usize, usize, usize)) {
        let (at, count) = (place % self.cases.len(), self.cases.len());
        let unused_name = self.cases.iter().map(|case| case.name).max().unwrap() + 1;
        let case = &mut self.cases[at];
        match kind {
            0 => case.output = 2 * (value % 3),
            1 => case.input = value % 4,
            2 => case.points = value % 3 + 1,
            3 => case.group = value % 3,
            4 => case.is_hidden ^= true,
            5 => case.is_bonus ^= true,
            6 => case.is_checked ^= true,
            7 => {
                let new = Case { name: unused_name, input: value % 4, ..case.clone() };
                self.cases.insert(at, Case { output: 2 * new.input, ..new });
            }
            8 if count > 1 => _ = self.cases.remove(at),
            8 | 9 => self.cases.rotate_left(at),
            10 => self.groups.swap(place % 3, value % 3),
            11 => self.deduction = (value % 3).checked_sub(1),
            12 => self.write_checker(2 * (value % 3)),
            13 => self.write_library(2 + value % 2, [0o644, 0o600][place % 2]),
            14 => self.diagnoses ^= true,
            _ => self.hand_in(place % WORK.len(), value % (WORK.len() + 2)),
        }
    }

    fn suite(&self) -> String {
        let mut text = "executables = true\nreadable = [\"../library\"]\n".to_owned();
        text += "reference = \"reference.sh\"\nvalidator = \"valid.sh\"\nlimits.time = \"30s\"\n";
        if let Some(points) = self.deduction {
            text +=
                &format!("[[rule]]\nid = \"r\"\nforbid.calls = [\"print\"]\ndeduct = {points}\n");
        }
        let is_used = |group: &&usize| self.cases.iter().any(|case| case.group == **group);
        let groups = Vec::from_iter(self.groups.iter().filter(is_used).map(|group| GROUPS[*group]));
        groups.iter().for_each(|name| text += &format!("[[group]]\nname = \"{name}\"\n"));
        text += &format!("requires = [\"{}\"]\n", groups[0]);
        for case in &self.cases {
            let Case { name, input, output, points, group, is_hidden, is_bonus, is_checked } = case;
            let checker = if *is_checked { "checker = \"checker\"" } else { "" };
            text += &format!(
                "[[case]]\nname = \"c{name}\"\nstdin = \"{input}\\n\"\nstdout = \"{output}\"\npoints = {points}\ngroup = \"{}\"\nhidden = {is_hidden}\nbonus = {is_bonus}\n{checker}\n",
                GROUPS[*group]
            );
        }
        text
    }

    /// Grades into `out`, and returns the warnings.
    fn grade(&self, out: &str) -> String {
        self.project.write("suite/suite.toml", self.suite());
        // Only a regrade can say whose grade has moved.
        let _ = fs::remove_file(self.project.path("out/markwell-store/announced.json"));
        let run = self.project.grade(out, if self.diagnoses { &[] } else { &["--no-diagnosis"] });
        run.exits(0).stderr.lines().filter(|line| line.starts_with("warning")).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2,
        rng_seed: RngSeed::Fixed(4),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_regrade_equals_a_first_run(
        rounds in prop::collection::vec(prop::collection::vec((0..17_usize, 0..99_usize, 0..99_usize), 1..4), 10),
    ) {
        let mut term = Term::new();
        term.grade("out");
        for edits in rounds {
            edits.into_iter().for_each(|edit| term.edit(edit));
            let _ = fs::remove_dir_all(term.project.path("fresh"));
            assert_eq!(term.grade("out"), term.grade("fresh"));
            assert_same_reports(&term.project, "out", "fresh");
        }
    }
}
