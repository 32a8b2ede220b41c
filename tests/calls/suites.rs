use super::*;

const HALF: &str = "def half(n):\n    if n % 2: raise ValueError(n)\n    return {'half': n // 2}\n";

#[test]
fn bless_stores_values_and_errors_and_a_bundle_keeps_only_the_visible_ones() {
    let cases = [("half(4)", ""), ("half(3)", ""), ("half(123456)", "hidden = true")];
    let project = suite_of("name = 'lab'\nreference = 'half.py'", &cases).with("half.py", HALF);
    project.check("half.py").exits(2).complains(&["markwell bless"]);
    project.bless().exits(0);
    assert_eq!(project.read("suite.expected/c0.returns"), "{'half': 2}\n");
    assert_eq!(project.read("suite.expected/c1.returns"), "raises ValueError\n");

    project.markwell(&["bundle", "student", "."]).exits(0);
    let secret = regex::bytes::Regex::new("123456|61728").unwrap();
    let bundled = project
        .contents()
        .into_iter()
        .filter(|(path, _)| path.starts_with(project.path("lab-student")));
    assert!(
        bundled
            .filter(|(_, bytes)| bytes.len() < 100_000)
            .all(|(_, bytes)| !secret.is_match(&bytes))
    );
    project.write("wrong.py", "def half(n): return {'half': n // 2}");
    project
        .markwell(&["check", "lab-student", "wrong.py", "--format", "json"])
        .gives(&[PASSED, WRONG]);

    project.write("suite.expected/c0.returns", "{'half': ");
    project.check("half.py").exits(2).complains(&["markwell bless"]);
    project.bless().exits(0);
    project.check("half.py").exits(0);
}

#[test]
fn bless_stores_no_slip_of_the_instructors_as_an_answer() {
    for (call, complaint) in [
        ("hlaf(2)", "does not define `hlaf`"),
        ("half(2, 3)", "TypeError"),
        ("half(1) ~ 2", "ValueError"),
        ("iter(half(2))", "cannot be compared"),
    ] {
        let project = suite_of("reference = 'half.py'", &[(call, "")]).with("half.py", HALF);
        project.bless().exits(2).complains(&["nothing was written", complaint]);
    }
    let project = suite_of("reference = 'half.py'", &[("half(2)", "1")]).with("half.py", HALF);
    project.bless().exits(1).says(&["conflict"]);
    suite_of("", &[("half(2", "1")])
        .with("half.py", HALF)
        .check_json("half.py")
        .gives(&["grader-error"]);
}

#[test]
fn keys_that_cannot_work_are_the_suites_errors() {
    for (keys, complaint) in [
        ("returns = '1'", "goes with a `call`"),
        ("call = ' '", "a call is an expression"),
        ("call = 'f()'\ndefines = ['g']", "does not use `g`"),
        ("call = 'f()'\nreturns = 'yes'", "quotes of its own"),
        ("call = 'f()'\nreturns = '1'\nraises = 'E'", "not both"),
        ("call = 'f()'\nraises = 'ValueError: empty'", "message is never compared"),
        ("call = 'f()'\nreturns = '1'\nargs = ['x']", "takes no `args`"),
        ("call = 'f()'\nreturns = '1'\n[language.c]\nmodule = 'a'", "only Python"),
    ] {
        let project = Project::with_suite(format!("[[case]]\nname = 'a'\n{keys}"));
        project.check(".").exits(2).complains(&[complaint, "suite.toml:"]);
    }
}

#[test]
fn calls_and_runs_of_the_program_share_a_suite_and_fail_apart() {
    let suite = "[[case]]\nname = 'run'\nstdout = 'hi'\n[[case]]\nname = 'call'\ncall = 'one()'\nreturns = '1'";
    let one = "int one(void) { return 1; }\n";
    let project = Project::with_suite(suite)
        .with("both.c", format!("#include <stdio.h>\n{one}int main(void) {{ puts(\"hi\"); }}"))
        .with("library.c", one);
    project.check_json("both.c").gives(&[PASSED, PASSED]);
    project.check_json("library.c").gives(&[UNBUILT, PASSED]);
}

#[test]
fn a_regrade_follows_every_key_of_a_call() {
    let project = Project::empty().with("class/ann/a.py", "def f(n): return n\n");
    for (keys, score) in [
        ("setup = 'n = 1'\ncall = 'f(n)'\nreturns = '1'", 1.0),
        ("setup = 'n = 2'\ncall = 'f(n)'\nreturns = '1'", 0.0),
        ("setup = 'n = 2'\ncall = 'f(n)'\nreturns = '2'", 1.0),
        ("setup = 'n = 2'\ncall = 'f(n + 0.01)'\nreturns = '2'", 0.0),
        ("setup = 'n = 2'\ncall = 'f(n + 0.01)'\nreturns = '2'\ntolerance = 0.1", 1.0),
    ] {
        project.write("suite/suite.toml", format!("[[case]]\nname = 'a'\n{keys}"));
        project.markwell(&["grade", "suite", "class", "--out", "out"]).exits(0);
        let results: serde_json::Value =
            serde_json::from_str(&project.read("out/results.json")).unwrap();
        assert_eq!(results["students"][0]["score"].as_f64(), Some(score), "{keys}");
    }
}

#[test]
fn no_library_answers_for_what_the_reference_defines_even_in_a_bundle() {
    let item = "class Item { int n = 4; }";
    let stack = "class Stack<T> { T top; void push(T it) { top = it; } T pop() { return top; } }";
    let four = "const char *four(void) { return \"4\"; }\n";
    let atoi = "int atoi(const char *text) { return *text - '0'; }\n";
    let (fours, max) = ("def fours(): return [4]\n", "def max(xs): return xs[0]\n");
    let mean = "def mean(xs): return xs[0]\n";
    let pushes = "Stack<Item> s = new Stack<>(); s.push(new Item()); ~ s.pop().n";
    for (call, own, wanted, name) in [
        (pushes, ("Item.java", item), ("Stack.java", stack), "`Stack`"),
        ("atoi(four())", ("four.c", four), ("atoi.c", atoi), "`atoi`"),
        ("max(fours())", ("fours.py", fours), ("top.py", max), "`max`"),
        ("statistics.mean(fours())", ("a.py", fours), ("statistics.py", mean), "`statistics`"),
        (
            "from statistics import mean ~ mean([4])",
            ("a.py", fours),
            ("statistics.py", mean),
            "`statistics.py`",
        ),
    ] {
        let project = suite_of("reference = 'right'", &[(call, "4")])
            .with(&format!("part/{}", own.0), own.1)
            .with(&format!("right/{}", own.0), own.1)
            .with(&format!("right/{}", wanted.0), wanted.1);
        project.check_json("right").gives(&[PASSED]);
        project.markwell(&["bundle", "student", "suite.toml", "-o", "out"]).exits(0);
        let run = project.markwell(&["check", "out", "part", "--format", "json"]);
        run.gives(&[UNBUILT]).says(&[&format!("does not define {name}")]);
    }
}

#[test]
fn a_helper_of_the_references_is_not_asked_for() {
    let reference = "#include <algorithm>
using namespace std;
struct Bag { int count; };
static int top(int a, int b) { return a > b ? a : b; }
int four() { return top(3, 4); }";
    let cases = [("int a[] = {four()}, top = 4; ~ top < 5 && count(a, a + 1, top)", "true")];
    let project = suite_of("reference = 'right.cpp'", &cases).with("right.cpp", reference);
    project.with("own.cpp", "int four() { return 4; }").check_json("own.cpp").gives(&[PASSED]);

    let project =
        suite_of("reference = 'right'", &[("max(f())", "returns = '4'\nprogram = 'b.py'")])
            .with("right/a.py", "def max(xs): return 0")
            .with("right/b.py", "def f(): return [4]");
    project.check_json("right").gives(&[PASSED]);
}

#[test]
fn a_students_own_error_is_shown_where_only_hidden_cases_meet_it() {
    let hidden = ("twice(4321)", "returns = '8642'\nhidden = true");
    let project = suite_of("", &[hidden])
        .with("broken.c", "int twice(int n) { return 2 * n }")
        .with("unfit.c", "int twice(void) { return 0; }")
        .with("broken.py", "def twice(n:");
    project.check("broken.c").says(&["broken.c:1:", "expected"]).never_says(&["4321"]);
    project.check("broken.py").says(&["SyntaxError"]).never_says(&["4321"]);
    project.check("unfit.c").exits(1).never_says(&["4321", "twice", "compile"]);

    let project = suite_of("", &[("one()", "1"), hidden])
        .with("lab/one.c", "int one(void) { return 1; }")
        .with("lab/twice.c", "int twice(int n) { return 2 * n }");
    project.check_json("lab").gives(&[PASSED, UNBUILT]).says(&["twice.c:1:"]).never_says(&["4321"]);

    let suite = "reference = 'right'\n[[tests]]\nframework = 'pytest'\nfiles = ['test_a.py']\nhidden = true";
    let project = Project::with_suite(suite)
        .with("test_a.py", "from m import twice\ndef test_a(): assert twice(4321) == 8642")
        .with("right/m.py", "def twice(n): return 2 * n")
        .with("broken/m.py", "def twice(n:");
    project.bless().exits(0);
    project.check("broken").says(&["m.py", "SyntaxError"]).never_says(&["4321"]);
}

#[test]
fn a_language_without_calls_is_told_that_they_are_the_reason() {
    let project = suite_of("", &[("f()", "1")]).with("a.js", "function f() { return 1; }");
    project.check("a.js").says(&["calls functions, which it cannot do in JavaScript"]);
}

#[test]
fn audit_tells_one_call_from_another() {
    let project =
        suite_of("reference = 'right.py'", &[("f(1)", "1"), ("f(2)", "2"), ("f(1)", "1")])
            .with("right.py", "def f(n): return n")
            .with("solutions/wrong/zero.py", "def f(n): return 0");
    assert_eq!(project.markwell(&["audit", "."]).count("has the input of"), 1);
}
