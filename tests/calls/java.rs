use super::*;

const STATS: &str = "package lab.one;
import java.util.*;
public class Stats {
    static int calls;
    static int count() { return ++calls; }
    static void sort(int[] all) { Arrays.sort(all); }
    static <T> T same(T value) { System.out.println(\"debugging\"); return value; }
    static void greet() { System.out.println(\"Hello, \" + new Scanner(System.in).next()); }
    static int parse(String text) { return Integer.parseInt(text); }
    static int quit() { System.exit(0); return 0; }
    static double mean(double[] all) { return 0; }
    static int Median(int[] all) { return 0; }
    record Point(int x) {}
}";

#[test]
fn calls_reach_a_package_and_cost_only_themselves() {
    let cases = [
        ("Stats.count()", "1"),
        ("count()", "1"),
        ("int[] a = {3, 1}; Stats.sort(a) ~ a", "[1, 3]"),
        ("Stats.sort(new int[0])", "None"),
        (
            "Stats.same(Map.of('k', List.of(1L, 0.1f, true), 'é', Set.of(new char[]{'\\''})))",
            "{'é': {[\"'\"]}, 'k': [1, 0.1, true]}",
        ),
        (
            "Stats.same(List.of(new Stats.Point(1), BigInteger.TEN.pow(20), Optional.empty()))",
            "['Point[x=1]', 100000000000000000000, null]",
        ),
        ("Stats.greet()", "returns = 'null'\nstdin = \"Ada\\n\"\nstdout = \"Hello, Ada\\n\""),
        ("Stats.parse(\"x\")", "raises = 'IllegalArgumentException'"),
        ("Stats.same(1)", "True"),
        ("Stats.parse(\"y\")", "1"),
        ("Stats.quit()", "0"),
        ("Stats.mean(new int[]{1})", "1"),
        ("Stats.median(new int[]{1})", "1"),
        // The library has a class of this name, and must not answer for the student.
        ("Stack<Integer> s = new Stack<>(); s.push(4); ~ s.pop()", "4"),
    ];
    let project = suite_of("", &cases).with("lab/src/Stats.java", STATS);
    let run = project.check_json("lab");
    run.gives(&[&[PASSED; 8][..], &[WRONG, CRASHED, EXITED], &[UNBUILT; 3]].concat());
    run.says(&[
        "Stats.java:9",
        "int[] cannot be converted to double[]",
        "Did you call it `Median`",
        "does not define `Stack`",
    ]);
    run.never_says(&["Markwell", "Driver"]);
}

#[test]
fn a_broken_class_costs_only_the_calls_that_need_it() {
    let project = suite_of("", &[("A.one()", "1"), ("B.two()", "2"), ("C.three()", "3")])
        .with("lab/A.java", "class A { static int one() { return 1; } }")
        .with("lab/B.java", "class B { static int two() { return A.one() + ; } }")
        .with("lab/C.java", "class C { static int three() { return 3; } }");
    project.check_json("lab").gives(&[PASSED, UNBUILT, PASSED]).says(&["B.java:1: error"]);
}
