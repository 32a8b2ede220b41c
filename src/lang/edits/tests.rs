//! Each rule proposes the edit that a teacher would make.

use super::*;
use crate::lang;
use crate::model::MistakeKind::*;
use crate::model::{File, RelPath};

/// Each row has a kind, some code with `«wrong¦right»` in it, and perhaps the right and the wrong output.
type Row = (MistakeKind, &'static str, &'static [&'static str]);

fn proposed(name: &'static str, text: &str, samples: &[Sample]) -> Vec<(MistakeKind, String)> {
    let file = File::new(RelPath::literal(name), text);
    let sources = [Source::parse(0, &file, lang::of(name).unwrap()).unwrap()];
    let edited = |it: Edit| (it.kind, spliced(text, 0..text.len(), &it.splices));
    propose(&sources, samples).into_iter().map(edited).collect()
}

fn check(name: &'static str, frame: &str, rows: &[Row]) {
    let mut missed = Vec::new();
    for (kind, code, outputs) in rows {
        let code = frame.replace('@', code);
        let [wrong, right] =
            ["$1", "$2"].map(|side| regex::regex!(r"(?s)«(.*?)¦(.*?)»").replace_all(&code, side));
        let samples = Vec::from_iter(
            outputs.chunks(2).flat_map(|it| Sample::of(it[0].as_bytes(), it[1].as_bytes())),
        );
        // Only Python minds how its lines are laid out.
        let solid = |text: &str| match name.ends_with(".py") {
            true => Vec::from_iter(text.lines().filter(|it| !it.trim().is_empty())).join("\n"),
            false => text.split_whitespace().collect(),
        };
        let all = proposed(name, &wrong, &samples);
        let found = all.iter().find(|(_, text)| solid(text) == solid(&right)).map(|(kind, _)| kind);
        missed.extend((found != Some(kind)).then(|| format!("{kind:?}, not {found:?}: {code}")));
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn statements_in_c() {
    let frame = "int main(void) { int i, j, n, sum = 0, a[9]; double x; char c, s[9];\n@\n}";
    check(
        "a.c",
        frame,
        &[
            (Bound, "for (i = 0; i «<=¦<» n; i++) sum += i;", &[]),
            (Bound, "for (i = «1¦0»; i < n; i++) sum += i;", &[]),
            (Step, "for (i = n; i > 0; i«++¦--») sum += i;", &[]),
            (Step, "while (n > 0) { sum += n; «¦n -= 1;» }", &[]),
            (Comparison, "if (i «<¦<=» j || j «<¦<=» n) sum++;", &[]),
            (Logic, "if (i > 0 «||¦&&» i < 9) sum++;", &[]),
            (NeedlessClause, "if (i > 0« && j > 0¦») sum++;", &[]),
            (ChainedComparison, "if (0 < i «¦&& i» < 9) sum++;", &[]),
            (ChainedComparison, "if (c == 'y' || «¦c ==» 'Y') sum++;", &[]),
            (AssignmentInCondition, "if (i «=¦==» 0) sum++;", &[]),
            (UnusedResult, "sum «==¦=» 0;", &[]),
            (StringComparison, "if («s == \"no\"¦strcmp(s, \"no\") == 0») sum++;", &[]),
            (Arithmetic, "sum = n «^ 2¦* n»;", &[]),
            (Precedence, "x = «¦(»i + j«¦)» / 2.0;", &[]),
            (OffByOne, "sum = a[n«¦ - 1»];", &[]),
            (IntegerDivision, "x = sum / «¦(double)»n;", &[]),
            (StartingValue, "int product«¦ = 1»; product *= n;", &[]),
            (ConstantForVariable, "for (i = 0; i < «5¦n»; i++) sum++;", &[]),
            (WrongVariable, "for (j = 0; «i¦j» < n; «i¦j»++) sum++;", &[]),
            (WrongFunction, "x = «abs¦fabs»(x);", &[]),
            (Order, "for (i = 0; «i++; i < n¦i < n; i++») sum++;", &[]),
            (Type, "«int¦double» y; scanf(\"%«d¦lf»\", &y);", &[]),
            (Size, "char name[«5¦51»];", &[]),
            (Address, "scanf(\"%d %d\", «¦&»i, «¦&»a[j]);", &[]),
            (Conversion, "scanf(\"%«f¦lf»\", &x);", &[]),
            (KeptNewline, "fgets(s, 9, stdin); «¦s[strcspn(s, \"\\n\")] = '\\0';»", &[]),
            (StraySemicolon, "if (i) sum++; else if (j)«;¦» sum--;", &[]),
            (Block, "if (i) «¦{»\n  sum++;\n  n--; «¦}»", &[]),
            (Break, "switch (n) { case 1: sum++; «¦break;» case 2: sum--; }", &[]),
            (Else, "if (i) sum++; «¦else» if (j) sum--;", &[]),
            (
                MissingReset,
                "for (i = 0; i < n; i++) { «¦sum = 0;» for (j = 0; j < i; j++) sum++; }",
                &[],
            ),
            (StatementOrder, "«i = j; j = n;¦j = n; i = j;»", &[]),
            (ExtraOutput, "«printf(\"Enter n: \");¦» printf(\"%d\", n);", &["4", "Enter n: 4"]),
            (LetterCase, "printf(\"«sum¦Sum»: %d\\n\", n);", &["Sum: 4\n", "sum: 4\n"]),
            (Punctuation, "printf(\"«¦(»%d,%d«¦)»\", i, j);", &["(1,2)", "1,2"]),
            (Wording, "printf(\"in the «cicle¦circle»\");", &["in the circle", "in the cicle"]),
            (Decimals, "printf(\"%«¦.2»f\", x);", &["1.50", "1.500000"]),
            (Spacing, "printf(\"%d«¦\\n»\", i);", &["1\n2\n", "12"]),
        ],
    );
}

#[test]
fn functions_and_macros_in_c() {
    check(
        "a.c",
        "@",
        &[
            (Comparison, "#define IN(r) \\\n  ((r) «>¦>=» 0)\n", &[]),
            (Precedence, "#define TWICE(x) «x + x¦((x) + (x))»\n", &[]),
            (
                WrongFunction,
                "#define A(x) (x)\n#define B(x) (-x)\nint f(int n) { return «A¦B»(n); }",
                &[],
            ),
            (MissingReturn, "int f(int n) { if (n) «¦return» f(n - 1); else return 0; }", &[]),
            (BaseCase, "int f(int n) { «¦if (n <= 1) return 1;» return n * f(n - 1); }", &[]),
            (
                MissingClause,
                "bool clear(int r) { return r; }\nbool can(int r) { return r > 0 «¦&& clear(r)»; }",
                &[],
            ),
        ],
    );
}

#[test]
fn cpp() {
    check(
        "a.cpp",
        "class B { int lo, hi; int f(); };\n@",
        &[
            (WrongVariable, "int B::f() { return «lo¦hi»; }", &[]),
            (Address, "void twice(int «¦&»n) { n *= 2; }", &[]),
            (Type, "int f(char c) { return 2 * «c¦(c - '0')»; }", &[]),
        ],
    );
}

#[test]
fn java() {
    check(
        "A.java",
        "class A { int row; @ }",
        &[
            (SelfAssignment, "A(int row) { «¦this.»row = row; }", &[]),
            (SelfAssignment, "A(int r) { «int ¦this.»row = r; }", &[]),
            (
                StringComparison,
                "boolean f(String s) { return «s != \"a\"¦!s.equals(\"a\")»; }",
                &[],
            ),
            (UnusedResult, "void f(String s) { «¦s = »s.trim(); }", &[]),
            (Input, "void f(Scanner in) { «¦in.nextLine();» String s = in.nextLine(); }", &[]),
            (Spacing, "void f() { System.out.«print¦println»(row); }", &["1\n2", "12"]),
        ],
    );
}

#[test]
fn python() {
    check(
        "a.py",
        "def f(xs, n):\n    @\n",
        &[
            (MisplacedReturn, "for x in xs:\n        n += x\n«    ¦»    return n", &[]),
            (MissingReturn, "total = sum(xs)«¦\n    return total»", &[]),
            (PrintForReturn, "«print(n)¦return n»", &[]),
            (EmptyInput, "«¦if len(xs) == 0: return 0\n    »return xs[0]", &[]),
            (Bound, "for i in «¦range(»len(xs)«¦)»:\n        n += i", &[]),
            (SharedList, "for x in «xs¦list(xs)»:\n        xs.remove(x)", &[]),
            (UnusedResult, "«xs = ¦»xs.append(n)", &[]),
            (WrongVariable, "return «m¦n» * «m¦n»", &[]),
            (IntegerDivision, "return n «/¦//» 2", &[]),
            (ExtraOutput, "n = int(input(«\"n? \"¦»))", &["4", "n? 4"]),
            (Conversion, "print(«¦f»\"{n}\")", &[]),
            (Uncalled, "n = xs.pop«¦()»", &[]),
            (Repetition, "«if¦while» n > 9:\n        n -= 9", &[]),
            (Decimals, "print(f\"{n«¦:.2f»}\")", &["1.50", "1.5"]),
        ],
    );
}

#[test]
fn a_string_never_takes_on_a_cases_number() {
    let sample = Sample::of(b"Sum: 42", b"Sum: ").unwrap();
    let all = proposed("a.c", "int main(void) { printf(\"Sum: \"); }", &[sample]);
    assert!(!all.is_empty() && all.iter().all(|(_, text)| !text.contains("42")));
}

#[test]
fn a_slip_of_format_is_told_from_a_wrong_answer() {
    for (expected, actual, kind) in [
        ("1 2\n", "12\n", Some(Spacing)),
        ("Yes\n", "YES\n", Some(LetterCase)),
        ("5\n", "Two numbers: 5\n", Some(ExtraOutput)),
        ("area 2.50", "area 2.500000", Some(Decimals)),
        ("It is a leap year.", "It is a leap yaer.", Some(Wording)),
        ("It is a leap year.", "It is not a leap year.", None),
        ("area 2.50", "area 2.40", None),
        ("3", "2.5", None),
        ("Yes", "No", None),
        ("W-B-W", "WB--W", None),
    ] {
        assert_eq!(slip(expected, actual), kind, "{actual}");
    }
}

#[test]
fn no_damaged_source_or_output_makes_a_rule_panic() {
    let programs = [
        ("a.c", include_str!("../../../examples/count/count.c")),
        (
            "a.cpp",
            "#define Ä(x) (x)\nint f(int &a) { for (auto b : v) cout << \"é%d\" << b; return a ? 'é' : 1; }",
        ),
        (
            "A.java",
            "class A { int f(String é) { if (é == \"ü\") return 1; switch (é) { case \"\": break; } return 0; } }",
        ),
        (
            "a.py",
            "def f(é, *b):\n    if é: print(f'ü{é}', end='')\n    elif b: return [x for x in b]\n    else: é += ('ü',)\n    for x in b: é=é==+1\n",
        ),
    ];
    let mut rng = crate::rng::Rng::new(13);
    let mut proposals = 0;
    for (name, text) in programs.into_iter().cycle().take(160) {
        let mut damaged = |text: &str| {
            let mut letters = Vec::from_iter(text.chars());
            let (from, to) = (rng.index(letters.len()), rng.index(letters.len()));
            letters[to] = letters[from];
            letters.remove(rng.index(letters.len()));
            String::from_iter(letters)
        };
        let sample =
            Sample::of(damaged("ü é1 2.5\n").as_bytes(), damaged("üé é1 2.50\n").as_bytes());
        proposals += proposed(name, &damaged(text), sample.as_slice()).len();
    }
    assert!(proposals > 1000, "{proposals}");
}
