//! Each bundle, unpacked where its service would put it, and run by its own scripts.

mod ci;
mod gradescope;
mod student;
mod writing;

use crate::support::project::{Project, Run};

/// Whatever students must not get holds the word SECRET. The hidden cases are worth 7 of 10 points.
fn course() -> Project {
    let suite = r#"
        # The hidden cases try SECRET numbers.
        name = "double"
        languages = ["c"]
        reference = "../staff/SECRET-solution.c"
        generator = "SECRET-generator.c"
        handout = "../common/handout.md"
        starter = "starter"
        late = { penalty = "10%" }
        group = [
            { name = "small", points = 6, hint = "Double it." },
            { name = "SECRET group", hidden = true, hint = "SECRET hint" },
        ]

        [[case]]
        name = "one"
        group = "small"
        stdin_file = "../common/one.in"
        stdout = "2\n" # Not the SECRET one.

        [[case]]
        name = "SECRET name"
        group = "small"
        points = 3
        hidden = true
        stdin = "400 SECRET input"
        stdout_file = "SECRET.out""#;
    let more = r#"
        [[case]]
        name = "two"
        points = 1.5
        stdin = "2"

        [[case]]
        name = "secret blessed"
        group = "SECRET group"
        points = 2.5
        stdin_file = "big.in""#;
    Project::empty()
        .with("course/suite.toml", suite)
        .with("course/cases/more.toml", more)
        .with("course/cases/more.expected/two.out", "4\n")
        .with("course/cases/more.expected/secret-blessed.out", "1000\n")
        .with("course/cases/big.in", "500 SECRET input")
        .with("course/SECRET.out", "800\n")
        .with("course/SECRET-generator.c", "int main(void) { /* SECRET */ }")
        .with("course/notes.txt", "SECRET notes that the suite does not name")
        .with("course/starter/main.c", "int main(void) {}")
        .with("common/handout.md", "# Doubling")
        .with("common/one.in", "1\n")
        .with("staff/SECRET-solution.c", format!("/* SECRET */\n{RIGHT}"))
}

/// A blessed suite with generated cases, and a name for the mistake in `SQUARE`.
fn generating() -> Project {
    let suite = r#"
        languages = ["c"]
        reference = "solutions/right/a.c"
        generator = "gen.c"
        validator = "valid.c"
        case = [{ name = "one", stdin = "5\n", stdout = "10\n" }]
        generated = [
            { name = "open", count = 2, seed = "SECRET", hidden = false },
            { count = 3, seed_file = "seed.txt" },
        ]
        mistake = [{ solution = "solutions/wrong/b.c", behaviour = "it squared", hint = "SECRET" }]"#;
    let generator = "#include <stdio.h>\n#include <stdlib.h>\n// SECRET
        int main(int n, char **words) { printf(\"%ld\\n\", atol(words[1]) % 90 + 3); }";
    let project = Project::empty()
        .with("course/suite.toml", suite)
        .with("course/gen.c", generator)
        .with("course/valid.c", "int main(void) { /* SECRET */ }")
        .with("course/seed.txt", "SECRET seed")
        .with("course/solutions/right/a.c", format!("// SECRET\n{RIGHT}"))
        .with("course/solutions/wrong/b.c", format!("// SECRET\n{SQUARE}"));
    project.markwell(&["bless", "course"]).exits(0);
    project
}

const RIGHT: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
/// Right only on the input 2.
const SQUARE: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }";

fn shell(project: &Project, script: &str) -> Run {
    Run::of(project.command("sh").args(["-euc", script]))
}

/// The files under `folder` whose name or contents give a secret away, apart from markwell itself.
fn leaks(project: &Project, folder: &str) -> Vec<String> {
    let root = project.path(folder);
    let walk =
        walkdir::WalkDir::new(&root).into_iter().filter_entry(|e| e.file_name() != "runtime");
    let files: Vec<_> = walk.map(Result::unwrap).filter(|e| e.file_type().is_file()).collect();
    assert!(!files.is_empty());
    let leaking = files.iter().filter_map(|file| {
        let name = file.path().strip_prefix(&root).unwrap().display().to_string();
        let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned();
        let all = format!("{name} {text}");
        ["SECRET", "secret", "800", "1000"].iter().any(|word| all.contains(word)).then_some(name)
    });
    leaking.collect()
}
