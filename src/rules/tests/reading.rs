//! Code that is hard to parse.

use proptest::prelude::*;

use super::{Built, C11, Code, File, GNU, RelPath, Rule, check, outcome, syntax_rules};
use crate::seeded::seeded;

#[test]
fn unusual_but_valid_c_raises_no_doubt() {
    let source = r#"#include <complex.h>
        #include <stdio.h>
        enum truth { FALSE, TRUE, } ;;
        typedef enum { false, true } bool;
        typedef unsigned char byte, *bytes;
        struct bits { unsigned a : 1, b : 2; int : 0; union { int c; float d; }; } __attribute__((packed));
        const LIMIT = 5; static total, count = 0;
        long unsigned int long big = 0x1p-3 + 1e+5L + 0b1 + 017ull + .5f + 5.;
        int static const volatile late = L'a' + '\'' + '\x41' + '\0';
        byte (*callback)(int, ...);
        extern int renamed(void) __asm__("other");
        _Static_assert(1, "a" "b");
        int main(void) {
            register i; auto j = 1; int noreturn = 0, offsetof = 1, größe = 2, $a = 3;
            _Alignas(8) _Atomic(int) atom; _Atomic int other; unsigned __int128 wide;
            double complex z = 1.0 + 2.0i; __auto_type copy = j; typeof(j) same = __real__ z;
            char *const *__restrict p = 0; byte *q = (bytes) p; bool done = false;
            struct bits b = { .a = 1 }, c = (struct bits){ 0 };
            i = j ?: _Generic(j, int: 1, default: 2) + _Alignof(long) + sizeof j + sizeof(byte) * 2;
            i = ({ int t = j; t + 1; }), j = - -i + +j - -1, *q++ = (byte) -1, i = (j) & (i);
            j > 0 ? i++ : j--; i * j; i < j; (void) i; ;
            __asm__ volatile("" : [out] "=r"(i) : : "memory");
            switch (i) { case 1 ... 3: case 'a': __attribute__((fallthrough)); default: break; }
            if (i) if (j) ; else ; else do ; while (0);
            for (i = 0, j = 0; i < 1, j < 1; i++, j++);
            printf("a" "b" "\
                d");
            return (0);
        }"#;
    let built = Built::single(&["-std=gnu11", "-Wno-implicit-int"], source);
    syntax_rules().for_each(|rule| built.assert_marked(&rule));
}

#[test]
fn a_computed_goto_is_a_goto() {
    let built = Built::single(GNU, "int main(void) { void *p = &&end;\n@goto *p; end: return 0; }");
    built.assert_marked(&Rule::NoGoto);
    assert_eq!(built.outcome(&Rule::SingleReturn), Default::default());
}

#[test]
fn what_the_grammar_cannot_read_is_doubted_and_never_guessed() {
    let source = "void helper(void) {}
        int main(int n, char *v[]) {
            while (n) switch (n) case 1: if (n--) break; else continue;
            if (v[0]) goto end;
            end: return 0;
        }";
    let built = Built::single(C11, source);
    let summary = syntax_rules().map(|rule| {
        let outcome = built.outcome(&rule);
        let lines: Vec<_> = outcome.findings.iter().map(|finding| finding.line).collect();
        format!("{} {lines:?}{}", rule.id(), if outcome.doubt.is_some() { "?" } else { "" })
    });
    assert_eq!(
        summary.collect::<Vec<_>>().join(", "),
        "no-arrays [4]?, no-functions [1]?, no-goto [4], no-continue [3], no-break-in-loop []?, \
         single-return []?, no-exit []"
    );
}

#[test]
fn deep_nesting_is_read_to_the_bottom() {
    let parentheses = format!("n = {}n{}; break;", "(".repeat(10_000), ")".repeat(10_000));
    let chain = format!("{} break;", "if (n) n++; else ".repeat(5_000));
    let blocks = format!("{} break; {}", "{".repeat(10_000), "}".repeat(10_000));
    let possible_casts = format!("n = {}n; break;", "(n) + ".repeat(20_000));
    for body in [parentheses, chain, blocks, possible_casts] {
        // Compilers have nesting limits of their own, and this text needs no preprocessing.
        let source = format!("int main(int n, char **v) {{ while (n) {{ {body} }} return 0; }}");
        let preprocessed = format!("# 1 \"./a.c\"\n{source}");
        let files = [File::new(RelPath::literal("a.c"), source)];
        let outcome = outcome(&Rule::NoBreakInLoop, "c", &files, &preprocessed, "");
        assert_eq!((outcome.findings.len(), outcome.doubt), (1, None));
    }
}

const PIECES: &str = "( ) { } [ ] ; : , * ... = \" ' \\ /* */ // # ??/ <: R\"( \"\"\" \n é 0 1'0 x main \
    int static struct asm typeof __attribute__ exit return break goto while switch case import \
    int\tmain(){ \n#\t18446744073709551615\t\"a.c\"\t3\n Name TA's";

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_input_panics(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..40),
        noise in ".{0,12}",
        separator in "[ ]?",
        language in prop::sample::select(vec!["c", "c", "c", "java", "python"]),
    ) {
        let text = pieces.join(&separator) + &noise;
        let files = [File::new(RelPath::literal("a.c"), text.clone())];
        let code = Code {
            files: &files,
            main: &files[0].path,
            support: &[],
            command: "",
            preprocessed: &format!("# 1 \"./a.c\"\n{text}"),
            compiler_log: &format!("a.c:0: warning: {text}\na.c:(.text): warning: {text}"),
        };
        for outcome in check(&Rule::all(), crate::lang::find(language).unwrap(), code) {
            prop_assert!(outcome.findings.is_sorted_by(|a, b| a < b));
            prop_assert!(outcome.findings.iter().all(|finding| finding.line >= 1));
        }
    }
}
