use super::{Built, C11, outcome};
use crate::lang::Construct::{self, *};
use crate::lang::{self, Code, Inspection};
use crate::model::{File, RelPath};
use crate::rules::{OwnRule, Rule, check};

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

/// The files with a finding, and whether there is a doubt. The first file is the main script.
fn in_python(rule: &OwnRule, sources: &[(&str, &str)]) -> (Vec<String>, bool) {
    let file = |(name, text): &(&str, &str)| File::new(RelPath::new(name).unwrap(), *text);
    let files = Vec::from_iter(sources.iter().map(file));
    let outcome = outcome(&Rule::Own(rule.clone().into()), "python", &files, "", "");
    (outcome.findings.into_iter().map(|it| it.file).collect(), outcome.doubt.is_some())
}

#[test]
fn a_test_is_exempt_only_if_the_program_does_not_use_it() {
    let (rule, sorts) = (forbidding(&[], &["sorted"], &[]), "sorted([])");
    let sources = [
        ("main.py", "import a_test  # not test_main"),
        ("a_test.py", "from tests.test_b import *"),
        ("tests/test_b.py", sorts),
        ("test_main.py", &format!("import main; {sorts}")),
    ];
    assert_eq!(in_python(&rule, &sources), (vec!["tests/test_b.py".to_owned()], false));

    let files = [sources[2], sources[3], ("a.py", ""), ("driver.py", "import test_b")]
        .map(|(name, text)| File::new(RelPath::literal(name), text));
    let (files, support) = files.split_at(3);
    for (support, command) in [(support, ""), (&[][..], "python3 test_main.py")] {
        let main = &files[2].path;
        let code = Code { files, main, support, command, preprocessed: "", compiler_log: "" };
        let found = check(&[Rule::Own(rule.clone().into())], lang::find("python").unwrap(), code);
        assert_eq!(found[0].findings.len(), 1, "{command}");
    }
}

#[test]
fn a_file_named_like_a_library_hides_nothing() {
    let rules =
        [forbidding(&[], &["sqrt", "heappush"], &[]), forbidding(&[], &[], &["heapq", "math"])];
    for (main, other, is_doubted) in [
        ("import heapq; heapq.heappush([], 1)", ("notes/heapq.py", ""), true),
        ("from math import sqrt; sqrt(2)", ("math.py", ""), true),
        ("import heapq; heapq.heappush([], 1)", ("heapq.py", "def heappush(a, b): pass"), false),
    ] {
        for rule in &rules {
            assert_eq!(
                in_python(rule, &[("main.py", main), other]),
                (vec![], is_doubted),
                "{main}"
            );
        }
    }
}

#[test]
fn what_a_grammar_stumbles_on_excuses_no_other_line() {
    let rule = forbidding(&[], &["sorted", "sort"], &[]);
    for format in ["=^20", "=>{w}", "=+8.2f", "= 9,d", "=d", "="] {
        let source = format!("def f(x, w):\n@  if (y := x): return f'{{y:{format}}}', sorted(x)\n");
        assert_marked(&rule, "a.py", &source);
    }
    let lines = |name, source| {
        Vec::from_iter(checked(&rule, name, source).findings.iter().map(|it| it.line))
    };
    assert_eq!(lines("a.py", "def f(x):\n  y = 1 ?? 2\n  return sorted(x)\n"), [3]);
    assert_eq!(lines("A.java", "class A { void f() {\nint y = 1 ?? 2;\nArrays.sort(a); } }"), [3]);
    assert_doubted(&rule, "a.py", "from own import ?? sorted\nsorted([])\n");
}

#[test]
fn another_spelling_is_a_finding_or_a_doubt() {
    let rule = forbidding(&[], &["sorted", "sort", "math.sqrt", "list"], &[]);
    assert_marked(&rule, "a.py", "@ｓorted([])\nisinstance(1, list)\nsort = 1; print(sort)\n");
    for source in [
        "f = sorted\nf([])\n",
        "import math\nmap(math.sqrt, [])\n",
        "(sorted)([])\n",
        "import runpy\nrunpy.run_path('x.txt')\n",
        "# coding: unicode_escape\n#\\nsorted([])\n",
    ] {
        assert_doubted(&rule, "a.py", source);
    }
    assert_doubted(&rule, "A.java", "class A { void f() { // \\u000a Arrays.sort(a);\n} }");
    assert_marked(&rule, "A.java", "class A { String s = \"\\u00e9 \\\\u000a\"; }");
}

#[test]
fn a_long_chain_of_calls_is_recursion_only_once_it_is_closed() {
    let rule = forbidding(&[Recursion], &[], &[]);
    let chain = String::from_iter((0..5000).map(|n| format!("def f{n}(): f{}()\n", n + 1)));
    for (last, findings) in [("pass", 0), ("f4000()", 1001)] {
        let outcome = checked(&rule, "a.py", &format!("{chain}def f5000(): {last}\n"));
        assert_eq!((outcome.findings.len(), outcome.doubt), (findings, None));
    }
}

#[test]
fn a_java_test_is_known_by_its_imports_and_exempt_while_unused() {
    let rule = Rule::Own(forbidding(&[], &["sort"], &[]).into());
    for (main, start, findings) in [
        ("// See T", "import org.junit.Test;", 0),
        ("class A { T t; }", "import org.junit.Test;", 1),
        ("", "/*\nimport org.junit.Test;\n*/", 1),
    ] {
        let other = format!("{start}\nclass T {{ void f() {{ Arrays.sort(a); }} }}");
        let files = [("A.java", main), ("T.java", &other)];
        let files = files.map(|(name, text)| File::new(RelPath::literal(name), text));
        assert_eq!(
            outcome(&rule, "java", &files, "", "").findings.len(),
            findings,
            "{main}{start}"
        );
    }
}
