use super::*;

const LIST: &str = "#include <stdio.h>
#include <stdlib.h>
int helper(int);
static int add(int a, int b) { puts(\"debugging\"); return a + b; }
int is_even(int n) { return n % 2 == 0; }
const char *name(int n) { return n ? \"it's é\" : NULL; }
void swap(int *all) { int first = all[0]; all[0] = all[1]; all[1] = first; }
float tenth(void) { return 0.1f; }
int follow(int *pointer) {
    return *pointer;
}
int quit(void) { exit(0); }
int unfinished(void) { return helper(1); }
int abs(int n) { return n; }
int Twice(int n) { return 2 * n; }
int main(void) { return helper(getchar()); }
";

#[test]
fn calls_in_c_need_no_header_and_cost_only_themselves() {
    let cases = [
        ("add(1, 2)", "3"),
        ("is_even(2)", "true"),
        ("name(1)", "\"it's é\""),
        ("name(0)", "null"),
        ("name(1)[0]", "'i'"),
        ("int a[2][2] = {{1, 2}, {3, 4}}; swap(a[1]); ~ a", "[[1, 2], [4, 3]]"),
        ("swap((int[]){1, 2})", "None"),
        ("tenth()", "0.1"),
        ("square(add(INT_MAX, 0) - INT_MAX + 3)", "9"),
        ("abs(-1)", "1"),
        ("add(1, 2)", "raises = 'Exception'"),
        ("follow(NULL)", "0"),
        ("quit()", "0"),
        ("unfinished()", "1"),
        ("twice(1)", "2"),
        ("twice(2)", "4"),
        ("add(1)", "1"),
        ("strlen(\"abc\")", "3"),
    ];
    let other = "double square(double x) { return x * x; }\nint main(void) { return 0; }\n";
    let project = suite_of("", &cases).with("lab/list.c", LIST).with("lab/other.c", other);
    let run = project.check_json("lab");
    run.gives(&[&[PASSED; 9][..], &[WRONG, WRONG, CRASHED, EXITED], &[UNBUILT; 5]].concat());
    run.says(&["at line 10 of list.c", "Did you call it `Twice`", "too few arguments", "`helper'"]);
    run.never_says(&["markwell_", "markwell0", ".markwell", "call-"]);
}

#[test]
fn strict_flags_and_rules_hold_the_student_and_not_the_call() {
    let top = "language.c.flags = ['-std=c89', '-Wall', '-Wextra', '-pedantic-errors', '-Werror']
        rule = [{ id = 'no-warnings', deduct = 0.5 }, { id = 'no-arrays', deduct = 0.25 }]";
    let project = suite_of(top, &[("int unused; ~ first((int[]){4, 5})", "4")])
        .with("clean.c", "int first(const int *all) { return *all; }\n")
        .with("indexed.c", "int first(const int *all) { return all[0]; }\n")
        .with("warned.c", "int first(const int *all) { int spare; return *all; }\n");
    project.check_json("clean.c").exits(0).scores(1.0, 1.0);
    project.check_json("indexed.c").scores(0.75, 1.0);
    project.check_json("warned.c").gives(&[UNBUILT]).says(&["spare"]);
}

#[test]
fn a_returned_block_is_no_leak_but_a_lost_one_is() {
    let copy = |extra: &str| {
        format!(
            "#include <string.h>\nchar *copy(const char *text) {{\n{extra}\nreturn strdup(text); }}"
        )
    };
    let project = suite_of("rule = [{ id = 'no-leaks', deduct = 0.5 }]", &[("copy(\"a\")", "'a'")])
        .with("tidy.c", copy(""))
        .with("leaky.c", copy("text = strdup(text);"));
    project.check_json("tidy.c").exits(0).scores(1.0, 1.0);
    project.check("leaky.c").exits(1).says(&["leaky.c:3", "Score: 0.5 / 1"]);
}

#[test]
fn calls_in_cpp_take_containers_exceptions_and_a_submission_of_headers() {
    let header = "#include <ostream>
#include <stdexcept>
struct Point { int x; };
inline std::ostream &operator<<(std::ostream &out, Point it) { return out << \"Point(\" << it.x << ')'; }
template <class T> T same(T value) { return value; }
struct Empty : std::out_of_range { Empty() : out_of_range(\"empty\") {} };
class Stack {
    int top = 0;
  public:
    void push(int n) { top = n; }
    int pop() { if (!top) throw Empty(); return top; }
};
";
    let cases = [
        ("Stack s; s.push(4); ~ s.pop()", "4"),
        ("Stack().push(1)", "None"),
        ("Stack().pop()", "raises = 'std::logic_error'"),
        (
            "same(map<string, pair<char, vector<bool>>>{{\"a\", {'b', {true}}}})",
            "{'a': ('b', [True])}",
        ),
        (
            "same(make_tuple(std::set<int>{2, 1}, std::optional<int>(), Point{1}))",
            "[{1, 2}, None, Point(1)]",
        ),
        ("Stack().pop()", "raises = 'runtime_error'"),
        ("Stack().pop()", "0"),
        ("Stack().peek()", "0"),
    ];
    let run = suite_of("", &cases).with("stack.hpp", header).check_json("stack.hpp");
    run.gives(&[&[PASSED; 5][..], &[WRONG, CRASHED, UNBUILT]].concat());
    run.says(&["at line 11 of stack.hpp", "does not define `peek`"]);
}

#[test]
fn a_hidden_call_is_in_nothing_that_a_visible_one_can_read() {
    let spy = "#include <stdio.h>
#include <string.h>
int length(const char *text) { return strlen(text); }
int sees(char first) {
    static char all[1 << 20];
    size_t size = fread(all, 1, sizeof all, fopen(\"/proc/self/exe\", \"r\"));
    for (size_t at = 0; at < size; at++) if (all[at] == first && !strncmp(all + at + 1, \"-marker\", 7)) return 1;
    return 0;
}";
    let cases = [
        ("sees('V')", "1"),
        ("sees('H')", "0"),
        ("length(\"V-marker\")", "8"),
        ("length(\"H-marker\")", "returns = '8'\nhidden = true"),
        ("size(\"H-marker\")", "returns = '8'\nhidden = true"),
    ];
    let run = suite_of("", &cases).with("spy.c", spy).check_json("spy.c");
    run.gives(&[PASSED, PASSED, PASSED, PASSED, UNBUILT]).never_says(&["H-marker", "`size`"]);
}

#[test]
fn the_students_globals_neither_clash_with_the_library_nor_vouch_for_it() {
    let code = "int index, y1;\nchar buf[9];\nconst char *name(void) { return \"x\"; }\n";
    let cases = [
        ("strcmp(name(), \"x\") + fabs(index)", "0"),
        ("#include <string.h>\nchar buf[9] = \"a\"; ~ strncat(buf, \"bc\", 1)", "'ab'"),
    ];
    suite_of("", &cases).with("a.c", code).check_json("a.c").gives(&[PASSED, UNBUILT]);
    let project = suite_of("", &[("strcmp(name(), \"x\")", "0")]);
    project.with("a.cpp", code).check_json("a.cpp").gives(&[PASSED]);
}

#[test]
fn a_null_pointer_is_not_taken_for_a_forgotten_return() {
    let project = suite_of("", &[("name()", "'x'")]).with("a.c", "char *name(void) { return 0; }");
    project.check("a.c").says(&["None stands for NULL"]).never_says(&["To print a value"]);
}
