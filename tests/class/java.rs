//! One javac serves the whole class, and must give what a new one would.

use super::course::Course;
use crate::support::project::Project;

const MAIN: &str = "public class Main { public static void main(String[] words) { System.out.println(Helper.WORD); } }\n";

#[test]
fn nothing_of_one_build_reaches_the_next() {
    let helper =
        |word: &str| format!("class Helper {{ static final String WORD = \"{word}\"; }}\n");
    let project = Project::empty()
        .with("suite/suite.toml", "[[case]]\nname = \"word\"\nstdout = \"café\\n\"\n")
        .with("class/ann/Main.java", MAIN)
        .with("class/ann/Helper.java", helper("café"))
        .with("class/ben/Main.java", format!("{MAIN}class Other {{ int é = \"\"; }}\n"))
        .with("class/cat/Main.java", MAIN)
        .with("class/cat/Helper.java", helper("tea"));
    project.grade("out", &["--jobs", "1"]).exits(0);
    assert_eq!(project.scores("out"), ["ann 1", "ben 0", "cat 0"]);
    let page = project.read("out/students/ben.html");
    for phrase in ["Main.java:1: error: cannot find symbol", "variable Helper", "int é ="] {
        assert!(page.contains(phrase), "no {phrase:?} on the page");
    }
}
