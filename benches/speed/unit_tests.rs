//! 100 passing unit tests, against their framework run bare.

use crate::bench::{Bench, milliseconds, row, side_by_side};

const TESTS: usize = 100;
const MOST: f64 = 1.3;

pub fn pytest(bench: &Bench) {
    let test = |n| format!("def test_{n}():\n    assert lab.twice({n}) == {}\n", 2 * n);
    let tests = format!("import lab\n{}", String::from_iter((0..TESTS).map(test)));
    bench.write("pytest/test_lab.py", &tests);
    bench.write("pytest/work/lab.py", "def twice(n):\n    return 2 * n\n");
    // Each student's run is a first one, so the bare run keeps no caches either.
    let bare = "PYTHONPATH=pytest/work exec python3 -B -m pytest -q -p no:cacheprovider pytest/test_lab.py";
    compare(bench, "pytest", "test_lab.py", bare, "100 pytest tests, against pytest");
}

pub fn junit(bench: &Bench) {
    let test = |n| format!("@Test void test{n}() {{ assertEquals({}, Lab.twice({n})); }}\n", 2 * n);
    let imports =
        "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;";
    let tests = String::from_iter((0..TESTS).map(test));
    bench.write("junit/LabTest.java", &format!("{imports}\nclass LabTest {{\n{tests}}}\n"));
    bench.write("junit/work/Lab.java", "class Lab { static int twice(int n) { return 2 * n; } }\n");
    let bare = "set -e
        jars=$(ls /usr/share/java/junit-jupiter-api.jar /usr/share/java/junit-jupiter-engine.jar \
            /usr/share/java/junit-platform-console.jar /usr/share/java/opentest4j*.jar | tr '\\n' :)
        javac -d junit-classes -cp $jars junit/LabTest.java junit/work/Lab.java
        java -cp junit-classes:$jars org.junit.platform.console.ConsoleLauncher -c LabTest --fail-if-no-tests";
    compare(
        bench,
        "junit",
        "LabTest.java",
        bare,
        "100 JUnit tests with the build, against javac and JUnit's console",
    );
}

fn compare(bench: &Bench, framework: &str, file: &str, bare: &str, work: &str) {
    let table = format!("[[tests]]\nframework = '{framework}'\nfiles = ['{file}']");
    bench.write(&format!("{framework}/suite.toml"), &format!("reference = 'work'\n{table}"));
    bench.write(&format!("{framework}.sh"), bare);
    bench.run(&format!("markwell bless {framework}"));
    let lines = [
        format!("markwell check {framework} {framework}/work --format json"),
        format!("sh {framework}.sh"),
    ];
    let [own, bare] = side_by_side(11, lines.map(|line| vec![bench.on_cores("0,1", &line)]));
    let detail = format!("{} / {}", milliseconds(own), milliseconds(bare));
    row(
        work,
        &format!("{:.2}x", own / bare),
        &detail,
        &format!("at most {MOST}x"),
        own / bare <= MOST,
    );
}
