//! Packages and jars that a suite declares.

use std::fs;

use crate::support::at_levels;
use crate::support::programs::{SUM_C, SUM_PY, SUM_SUITE};
use crate::support::project::{MARKWELL, Project, Run};

const USES_JAR: &str =
    "class Main { public static void main(String[] a) { System.out.println(sums.Sum.of()); } }";

/// Makes `lib/sums.jar`, whose manifest names the jar that holds the number.
fn make_jars(project: &Project, number: u32) {
    let sum = "package sums; public class Sum { public static int of() { return parts.Part.n; } }";
    project.write("Sum.java", sum);
    let part = format!("package parts; public class Part {{ public static int n = {number}; }}");
    project.write("Part.java", part);
    project.write("manifest", "Class-Path: ../more/parts.jar\n");
    let script = "mkdir -p lib more && javac -d . Sum.java Part.java &&
        jar cfm lib/sums.jar manifest sums && jar cf more/parts.jar parts";
    Run::of(project.command("sh").args(["-c", script])).exits(0);
}

/// Installs the package `three-things`, as `pip install --user` would under the home folder `home`.
fn install_for_user(project: &Project, version: &str, number: u32) {
    let mut python = project.command("python3");
    let site =
        Run::of(python.env("HOME", project.path("home")).args(["-m", "site", "--user-site"]));
    let site = site.stdout.trim();
    project.write(&format!("{site}/three/__init__.py"), format!("N = {number}"));
    let metadata = format!("Name: three-things\nVersion: {version}\n");
    project.write(&format!("{site}/three_things-0.dist-info/METADATA"), metadata);
}

fn at_home(project: &Project, arguments: &[&str]) -> Run {
    Run::of(project.command(MARKWELL).env("HOME", project.path("home")).args(arguments))
}

fn requiring(packages: &str) -> String {
    format!("languages = ['c', 'python']\nlanguage.python.requires = {packages}{SUM_SUITE}")
}

#[test]
fn a_missing_package_is_a_grader_error_for_python_alone() {
    let project = Project::with_suite(requiring("['json', 'absent-package >= 2']"));
    let project = project.with("a/sum.py", SUM_PY).with("a/absent_package.py", "");
    let run = project.check_json("a");
    run.exits(3).gives(&["grader-error"]).says(&["pip install 'absent-package>=2'"]);
    project.markwell(&["doctor", "suite.toml"]).exits(3).says(&["absent-package>=2"]);
    project.with("sum.c", SUM_C).check("sum.c").exits(0);
}

#[test]
fn a_package_is_known_by_either_name_and_by_its_version() {
    let project = Project::empty().with("sum.py", "import three\nprint(three.N)");
    install_for_user(&project, "1.24.3", 3);
    for (wanted, code) in [
        ("three", 0),
        ("Three.Things[all]>=1.9,<2", 0),
        ("three-things==1.24.*", 0),
        ("three-things~=1.20", 0),
        ("three-things~=1.20.0", 3),
        ("three-things==1.24", 3),
        ("three-things!=1.24.3", 3),
    ] {
        project.write("suite.toml", requiring(&format!("['{wanted}']")));
        at_home(&project, &["check", "suite.toml", "sum.py"]).exits(code);
    }
}

#[test]
fn an_upgraded_package_makes_a_classs_results_stale() {
    let project = Project::with_suite(requiring("['three-things']"));
    project.write("class/ann/sum.py", "import three\nprint(three.N)");
    for (version, number, row) in [("1", 3, "\nann,ann,1,1,"), ("2", 4, "\nann,ann,0,1,")] {
        install_for_user(&project, version, number);
        at_home(&project, &["grade", "suite.toml", "class", "--out", "out"]).exits(0);
        assert!(project.read("out/grades.csv").contains(row));
    }
}

fn declared_libraries_can_be_read(level: &str) {
    let keys = "language.java.classpath = ['lib/*']\nlanguage.python.requires = ['three']";
    let project = Project::with_suite(format!("{keys}{SUM_SUITE}"));
    let project =
        project.with("Main.java", USES_JAR).with("sum.py", "import three; print(three.N)");
    make_jars(&project, 3);
    install_for_user(&project, "1", 3);
    for name in ["Main.java", "sum.py"] {
        at_home(&project, &["check", "suite.toml", name, "--containment", level]).exits(0);
    }
}
at_levels!(declared_libraries_can_be_read: full, reduced, plain);

#[test]
fn a_jar_is_missed_then_watched_then_bundled() {
    let keys =
        "build = 'javac Main.java'\nrun = 'java Main'\nlanguage.java.classpath = ['lib/sums.jar']";
    let project = Project::with_suite(format!("{keys}{SUM_SUITE}"));
    project.write("class/ann/Main.java", USES_JAR);
    project.check_json("class/ann").exits(3).gives(&["grader-error"]).says(&["lib/sums.jar"]);
    for (number, row) in [(4, "\nann,ann,0,1,"), (3, "\nann,ann,1,1,")] {
        make_jars(&project, number);
        project.markwell(&["grade", "suite.toml", "class", "--out", "out"]).exits(0);
        assert!(project.read("out/grades.csv").contains(row));
    }
    project.markwell(&["bundle", "student", "suite.toml", "--output", "handed"]).exits(0);
    ["lib", "more"].iter().for_each(|it| fs::remove_dir_all(project.path(it)).unwrap());
    project.markwell(&["check", "handed", "class/ann"]).exits(0);
}

#[test]
fn a_bundle_installs_only_the_packages_that_are_missing() {
    let keys = "languages = ['python']\nlanguage.python.requires = ['json', 'absent>=2']";
    let project = Project::with_suite(format!("{keys}{SUM_SUITE}"));
    project.markwell(&["bundle", "gitlab", "suite.toml", "--output", "ci"]).exits(0);
    // `python3 -m pip` finds this one first.
    project.write("pip.py", "import sys\nprint(*sys.argv[1:])");
    let run = Run::of(project.command("sh").arg("ci/.markwell/install-tools"));
    assert_eq!(run.exits(0).stdout, "install --disable-pip-version-check absent>=2\n");
}

#[test]
fn a_misplaced_or_malformed_requirement_is_refused() {
    for (keys, complaint) in [
        ("language.c.requires = ['m']", "only [language.python] has `requires`"),
        ("language.python.classpath = ['a.jar']", "only [language.java] has `classpath`"),
        ("language.python.requires = ['-r x; rm']", "not the name of a package"),
        ("language.java.classpath = ['a.jar:b.jar']", "an entry of its own"),
    ] {
        let project = Project::with_suite(format!("{keys}{SUM_SUITE}")).with("sum.py", SUM_PY);
        project.check("sum.py").exits(2).complains(&[complaint]);
    }
}
