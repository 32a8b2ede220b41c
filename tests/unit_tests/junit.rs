//! JUnit 4 and 5.

use super::{blessed, failures};

const RIGHT: &str = "package lab;\npublic class Calc {
    static int one() { return 1; }
    static int two() { return 2; }
    static int three() { return 3; }
    static int four() { return 4; }
    static String five() { return \"five\"; }
    static int six() { return 6; }
    static int seven() { return 7; }\n}";

const WRONG: &str = "package lab;\npublic class Calc {
    static int one() { System.exit(0); return 1; }
    static int two() { while (true) {} }
    static int three() { return (new int[0])[3]; }
    static String five() { System.out.println(\"OK (7 tests)\"); return \"fife\"; }
    static int six() { return 0; }
    static int seven() { return 7; }\n}";

const TESTS: &str = "public class CalcTest {
    @Test public void one() { assertEquals(1, Calc.one()); }
    @Test public void two() { assertEquals(2, Calc.two()); }
    @Test public void three() { assertEquals(3, Calc.three()); }
    @Test public void four() { assertEquals(4, Calc.four()); }
    @Test public void five() { assertEquals(\"five\", Calc.five()); }
    @Test public void six() { assert Calc.six() == 6; }
    @Test public void seven() { assertEquals(7, Calc.seven()); }\n}";

fn each_fault_costs_one_test(imports: &str) {
    let tests = format!("package lab;\n{imports}\n{TESTS}");
    let project = blessed(
        "framework = 'junit'\nfiles = ['src/test/java']\nlimits.time = '1s'",
        &[
            ("src/test/java/lab/CalcTest.java", &tests),
            ("solution/Calc.java", RIGHT),
            ("work/src/main/java/lab/Calc.java", WRONG),
            ("work/src/main/java/lab/Draft.java", "class Draft { int x = ; }"),
            ("work/src/test/java/lab/CalcTest.java", "package lab; class CalcTest {}"),
        ],
    );
    let run = project.check_json("work");
    let expected = [
        "CalcTest.five: wrong-output",
        "CalcTest.four: build-failed",
        "CalcTest.one: wrong-exit",
        "CalcTest.six: wrong-output",
        "CalcTest.three: crashed",
        "CalcTest.two: time-limit",
    ];
    assert_eq!(failures(&run), expected);
    run.says(&["expected five but got fife", "method four()", "Calc.java:5"]);
    run.never_says(&["org.junit", "exit status"]);
}

#[test]
fn under_junit_4_each_fault_costs_one_test() {
    each_fault_costs_one_test("import org.junit.*; import static org.junit.Assert.*;");
}

#[test]
fn under_junit_5_each_fault_costs_one_test() {
    each_fault_costs_one_test(
        "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;",
    );
}

#[test]
fn a_missing_or_broken_class_costs_only_its_tests_and_graded_tests_have_their_weights() {
    let tests = |class: &str, more: &str| {
        format!(
            "import org.junit.Test;\npublic class {class}Test {{\n{class} it = new {class}();\n\
             @Test @GradedTest(name = \"It is made\", max_score = 2) public void made() {{}}\n{more}}}"
        )
    };
    let secret = "@Test @GradedTest(visibility = \"after_published\")\n\
                  public void secret() { org.junit.Assert.assertEquals(4711, it.n); }";
    let annotation = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)\n\
        @interface GradedTest { String name() default \"\"; double max_score() default 1; String visibility() default \"visible\"; }";
    let project = blessed(
        "framework = 'junit'\nfiles = ['tests/*.java']",
        &[
            ("tests/GradedTest.java", annotation),
            ("tests/CatTest.java", &tests("Cat", secret)),
            ("tests/DogTest.java", &tests("Dog", "")),
            ("tests/EelTest.java", &tests("Eel", "")),
            ("solution/Cat.java", "class Cat { int n = 4711; }"),
            ("solution/Dog.java", "class Dog {} class Eel {}"),
            ("work/Cat.java", "class Cat { int n; }"),
            ("work/Dog.java", "class Dog { int legs = 4 }"),
        ],
    );
    let run = project.check_json("work");
    let expected = [
        "CatTest.secret: wrong-output",
        "DogTest.made: build-failed",
        "EelTest.made: build-failed",
    ];
    assert_eq!(failures(&run), expected);
    run.scores(2.0, 7.0)
        .says(&["Dog.java:1: error: ';' expected", "needs `Eel`"])
        .never_says(&["4711"]);
}

#[test]
fn an_error_in_the_students_file_is_shown_before_those_that_it_causes_in_the_tests() {
    let tests =
        format!("package lab;\nimport org.junit.*; import static org.junit.Assert.*;\n{TESTS}");
    let project = blessed(
        "framework = 'junit'\nfiles = ['CalcTest.java']",
        &[("CalcTest.java", &tests), ("solution/Calc.java", RIGHT)],
    );
    project.write("work/Calc.java", RIGHT.replace("int two", "void two"));
    project.check("work").says(&["Calc.java:4", "return 2;"]).never_says(&["CalcTest.java"]);
}

#[test]
fn a_parameter_that_the_student_prints_differently_and_a_timeout_cost_nothing_more() {
    let tests = "import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;\n\
                 @RunWith(Parameterized.class) public class BoxTest {\n\
                 @Parameterized.Parameters(name = \"{0}\")\n\
                 public static Object[] all() { return new Object[] {new Box(1), new Box(2), new Box(3)}; }\n\
                 @Parameterized.Parameter public Box box;\n\
                 @Test(timeout = 1500) public void works() { Assert.assertTrue(box.works()); }\n}";
    let class = |works: &str, text: &str| {
        format!(
            "public class Box {{ int n; Box(int n) {{ this.n = n; }} public String toString() {{ return {text}; }}\n\
             boolean works() {{ {works} return true; }} }}"
        )
    };
    let project = blessed(
        "framework = 'junit'\nfiles = ['BoxTest.java']\nlimits.time = '10s'",
        &[("BoxTest.java", tests), ("solution/Box.java", &class("", "\"n\" + n"))],
    );
    project.write("same/Box.java", class("if (n == 3) return false;", "\"box\""));
    assert_eq!(failures(&project.check_json("same")), ["BoxTest.works[n3]: wrong-output"]);
    project.write("loops/Box.java", class("while (n == 2) {}", "\"box\" + n"));
    assert_eq!(failures(&project.check_json("loops")), ["BoxTest.works[n2]: wrong-output"]);
}
