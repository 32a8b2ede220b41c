//! What is handed out holds no secret, and grades the visible cases as the suite does.

use super::*;

#[test]
fn the_bundle_holds_no_secret_and_the_visible_cases_keep_their_points() {
    let project = course().with("right.c", RIGHT);
    assert!(leaks(&project, "course").len() >= 7);
    let made = project.markwell(&["bundle", "student", "course"]);
    made.exits(0).says(&["leaves out 2 hidden cases", "3 of the suite's 10"]).fits_80_columns();
    assert_eq!(leaks(&project, "double-student"), [""; 0]);

    shell(&project, "rm -r course common staff").exits(0);
    let checked = project.markwell(&["check", "double-student", "right.c", "--format", "json"]);
    checked.exits(0).scores(3.0, 3.0);
    assert_eq!(checked.json()["cases"][0]["max_score"], 1.5);
    assert_eq!(checked.of_each_case("group"), ["small", ""]);
    project.markwell(&["init", "double-student", "mine"]).exits(0);
    assert_eq!(project.read("mine/handout.md"), "# Doubling");
    assert_eq!(project.read("mine/main.c"), "int main(void) {}");
}

#[test]
fn files_further_runs_checkers_and_encodings_survive() {
    let suite = r#"
        compare = "exact"
        tolerance = 0.5
        reveal = "none"
        run = ["sh", "a.sh"]
        late = { due = 2026-03-04T23:59:00Z }

        [[case]]
        name = "bytes"
        stdin_file = "raw.bin"
        stdout_file = "raw.bin"
        input_file = [{ name = "in/a.txt", from = "utf16.txt" }]
        output_file = [{ name = "copy", from = "utf16.txt" }, { name = "no", absent = true }]
        then = [{ stdin = "a\r\n\"\"\"\\", stdout = "a\r\n\"\"\"\\" }]

        [[case]]
        name = "judged"
        checker = "judge"
        stdout = "anything"

        [[case]]
        name = "SECRET"
        compare = "tokens"
        hidden = true"#;
    let project = Project::with_suite(suite)
        .with("raw.bin", b"\0\xff\r\n")
        .with("utf16.txt", b"\xff\xfeh\0i\0")
        .with("judge/main.c", "#include \"yes.h\"\nint main(void) { return YES; }")
        .with("judge/yes.h", "#define YES 42")
        .with("mine/a.sh", "cat; cat in/a.txt > copy; true");
    project.markwell(&["bundle", "student", ".", "--output", "lab.zip"]).exits(0);
    shell(&project, "unzip -q lab.zip -d lab; rm -r judge raw.bin utf16.txt").exits(0);
    project.markwell(&["check", "lab", "mine", "--format", "json"]).exits(0).scores(2.0, 2.0);
    assert_eq!(leaks(&project, "lab"), [""; 0]);
    assert!(project.read("lab/suite.toml").contains("reveal = \"none\""));
}

#[test]
fn a_secret_among_the_files_to_hand_out_is_refused() {
    for secret in ["../../staff/SECRET-solution.c", "../SECRET.out", "../cases", "../suite.toml"] {
        let project = course();
        std::os::unix::fs::symlink(secret, project.path("course/starter/extra")).unwrap();
        let made = project.markwell(&["bundle", "student", "course"]);
        made.exits(2).complains(&["students would get course/starter/extra"]);
        assert!(!project.path("double-student").exists());
    }
}

#[test]
fn every_built_in_assignment_bundles_and_sokoban_grades_alike() {
    let project = Project::empty();
    let specs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/specs")).unwrap();
    for name in specs.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        project.markwell(&["bundle", "student", &name]).exits(0);
        assert!(project.path(&format!("{name}-student/handout.md")).is_file());
    }
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sokoban/boxman.c");
    let report =
        |suite| project.markwell(&["check", suite, example, "--format", "json"]).exits(1).json();
    assert_eq!(report("sokoban-student"), report("sokoban"));
}

#[test]
fn generated_cases_are_bundled_without_their_seeds() {
    let project = generating().with("right.c", RIGHT);
    project.markwell(&["bundle", "student", "course"]).exits(0).says(&["leaves out 3 hidden"]);
    assert_eq!(leaks(&project, "course-student"), [""; 0]);
    let stored =
        Vec::from_iter(project.path("course/suite.expected/generated").read_dir().unwrap());
    assert!(stored.len() >= 5, "{stored:?}");
    let listing = shell(&project, "ls -R course-student; cat course-student/suite.toml");
    for path in stored.into_iter().map(|entry| entry.unwrap().path()) {
        listing.exits(0).never_says(&[path.file_stem().unwrap().to_str().unwrap()]);
    }
    let checked = project.markwell(&["check", "course-student", "right.c", "--format", "json"]);
    assert_eq!(checked.exits(0).of_each_case("name"), ["one", "open 1", "open 2"]);
}

#[test]
fn a_built_in_generators_cases_are_bundled_without_their_seed() {
    for (game, more) in [("sokoban", ""), ("tetris", ""), ("pacman", "referee = 'builtin:pacman'")]
    {
        let project = Project::with_suite(format!(
            "reference = 'builtin:{game}'\n{more}\ngenerated = [{{ count = 12, seed = 'SECRET', hidden = false }}]"
        ));
        project.markwell(&["bundle", "student", ".", "-o", "out"]).exits(0).says(&["12 cases"]);
        assert!(!project.read("out/suite.toml").contains("SECRET"));
    }
}
