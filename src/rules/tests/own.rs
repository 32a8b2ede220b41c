use super::{Built, C11, outcome};
use crate::lang::Construct::{self, *};
use crate::lang::Inspection;
use crate::model::{File, RelPath};
use crate::rules::{OwnRule, Rule};

fn forbidding(constructs: &[Construct], calls: &[&str], imports: &[&str]) -> OwnRule {
    let owned = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect();
    let (constructs, calls, imports) = (constructs.to_vec(), owned(calls), owned(imports));
    OwnRule { id: "own".to_owned(), constructs, calls, imports, ..OwnRule::default() }
}

fn checked(rule: &OwnRule, name: &str, source: &str) -> Inspection {
    let rule = Rule::Own(rule.clone().into());
    let files = [File::new(RelPath::new(name).unwrap(), source.replace('@', ""))];
    match name.rsplit('.').next() {
        Some("c") => Built::single(C11, source).outcome(&rule),
        Some("py") => outcome(&rule, "python", &files, "", ""),
        _ => outcome(&rule, "java", &files, "", ""),
    }
}

#[track_caller]
fn assert_marked(rule: &OwnRule, name: &str, source: &str) {
    let outcome = checked(rule, name, source);
    let mut lines: Vec<usize> = outcome.findings.iter().map(|finding| finding.line).collect();
    lines.dedup();
    let marked = source.lines().zip(1..).filter(|(line, _)| line.contains('@'));
    let marked: Vec<usize> = marked.map(|(_, number)| number).collect();
    assert_eq!((lines, outcome.doubt), (marked, None));
}

#[track_caller]
fn assert_doubted(rule: &OwnRule, name: &str, source: &str) {
    let outcome = checked(rule, name, source);
    assert!(outcome.findings.is_empty() && outcome.doubt.is_some(), "{outcome:?}");
}

#[test]
fn c_calls_and_includes_are_seen_through_macros() {
    assert_marked(
        &forbidding(&[], &["strlen", "isdigit", "abs", "index"], &["string.h", "math.h"]),
        "a.c",
        r#"@#include <string.h>
        #include <ctype.h>
        #if 0
        #include <math.h>
        #endif
        #define SIZE strlen
        int abs(int x) { return x; }
        int main(void) { int index = abs(1); /* strlen("a") */ const char *s = "strlen(s)";
            @index += SIZE(s);
            @return isdigit(*s) + index;
        }"#,
    );
}

#[test]
fn c_constructs_are_the_students_own() {
    assert_marked(
        &forbidding(&[Loop, Ternary, If, Global, Recursion], &[], &[]),
        "a.c",
        r#"#include <assert.h>
        #include <stdio.h>
        #define FOREVER for (;;)
        const int limit = 3; int odd(int); char *name(void); struct point { int x; }; typedef int number;
        @static int count = 0;
        @FILE *log_file;
        @int even(int n) { return odd(n - 1); }
        @int odd(int n) { return even(n - 1); }
        int main(void) { assert(count < limit); odd(1);
            @FOREVER {}
            do {} while (0);
            @do {} while (count);
            @return count ? 1 : 0;
        }"#,
    );
}

#[test]
fn python_names_are_followed_through_imports_and_scopes() {
    assert_marked(
        &forbidding(&[], &["os.system", "sum", "max", "sort", "math.sqrt"], &["heapq", "os.path"]),
        "a.py",
        r#"import os as o, heapq2
from os import system as run
from math import *
@from os import path
@import heapq as h
def max(a): return a  # sum(a)
def total(xs):
    sum = 0
    return max("sum(xs)")
@o.system("ls")
@run("ls")
@print(f"{sum([1])}")
@[2, 1].sort()
@sqrt(2)
"#,
    );
}

#[test]
fn java_names_are_followed_through_every_kind_of_import() {
    assert_marked(
        &forbidding(
            &[Global],
            &["Arrays.sort", "java.lang.Math.max", "System.exit"],
            &["java.util.ArrayList", "java.util.Stack", "java.util.stream"],
        ),
        "A.java",
        r#"import java.util.*;
        import static java.util.Arrays.sort;
        class Stack { static final int N = 1; void exit(int code) { String s = "new ArrayList()"; } }
        class A { void f(int[] a) { new Stack().exit(Integer.max(1, 2)); Scanner in;
            @sort(a);
            @java.util.Arrays.sort(a);
            @Object list = new ArrayList<String>();
            @java.util.stream.IntStream.of(a);
            @Object larger = Math::max;
            @System . exit(0); }
            @static int count;
        }"#,
    );
}

#[test]
fn only_a_sure_recursion_costs_points() {
    let rule = forbidding(&[Recursion], &[], &[]);
    let overloads = "class A { int f(int n) { return f(n, 1); }
        @int f(int n, int m) { return this.f(n - 1, m); }
        public String toString() { return super.toString(); } }";
    assert_marked(&rule, "A.java", overloads);
    let delegates = "class A { java.util.List<A> items; int size() { return items.size(); } }";
    assert_doubted(&rule, "A.java", delegates);
    let by_type = "class A { void f(int n) { f(\"\" + n); } void f(String s) {} }";
    assert_doubted(&rule, "A.java", by_type);
    let methods =
        "class A:\n  def len(self): return len(self.x)\n@  def f(self): return self.f()\n";
    assert_marked(&rule, "a.py", &format!("{methods}@def g(): g()\n"));
    assert_marked(&rule, "a.py", "@f = lambda n: n and f(n - 1)\ng = lambda n: f(n)\n");
    assert_doubted(&rule, "a.py", "def depth(tree): return 1 + max(map(depth, tree))\n");
    assert_doubted(&rule, "a.py", "class A:\n  def pop(self): return self.items.pop()\n");
}

#[test]
fn a_requirement_is_met_by_any_one_thing_and_never_failed_in_doubt() {
    let rule = OwnRule { is_required: true, ..forbidding(&[While], &["helper"], &[]) };
    assert_marked(&rule, "a.py", "while 0: pass\n");
    assert_marked(&rule, "a.py", "def helper(): pass\nhelper()\n");
    assert_marked(&rule, "a.py", "@# while\nfor x in 'helper()': pass\n");
    assert_doubted(&rule, "a.py", "exec('while 0: pass')\n");
    assert_doubted(&rule, "a.py", "def (:\n");
}

#[test]
fn a_query_reports_its_first_capture() {
    let query = r#"((integer) @number (#not-any-of? @number "0" "1"))"#;
    let rule = OwnRule { query: Some(query.to_owned()), ..forbidding(&[], &[], &[]) };
    assert_marked(&rule, "a.py", "x = 1  # 42\n@y = x * 42\n");
}

#[test]
fn the_main_guard_is_no_if() {
    let source = "if __name__ == '__main__':\n@  if 1: pass\n";
    assert_marked(&forbidding(&[If], &[], &[]), "a.py", source);
}
