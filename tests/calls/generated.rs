use super::*;

#[test]
fn the_template_is_blessed_audited_and_fuzzed_down_to_a_small_call() {
    let project = Project::empty();
    project.markwell(&["new", ".", "--template", "call"]).exits(0);
    project.markwell(&["bless", ".", "--check"]).exits(0);
    project.markwell(&["audit", "."]).exits(0);
    project.check_json("solutions/right/library.py").exits(0).scores(7.0, 7.0);
    project.check_json("starter").scores(1.0, 7.0);

    let wrong = "solutions/wrong/upper-middle.py";
    let found =
        project.markwell(&["fuzz", ".", wrong, "--format", "json", "--save", "cases/found.toml"]);
    let failure = &found.exits(1).json()["failure"];
    let call = failure["call"].as_str().unwrap();
    assert!(
        regex::Regex::new(r"^median\(\[(0, -?1|-?1, 0)\]\)$").unwrap().is_match(call),
        "{call}"
    );
    assert!(project.read("cases/found.toml").contains("0.5"));
    project.check_json("reference.py").exits(0).scores(8.0, 8.0);
}

#[test]
fn compiled_calls_are_generated_kept_secret_and_shrunk() {
    let generator = "import random, sys
random.seed(sys.argv[1])
all = random.sample(range(100, 999), 6)
print('int a[] = {', ', '.join(map(str, all)), '};', sep='')
print('largest(a, 6)')
";
    let largest = |start: &str| {
        format!(
            "int largest(int *all, int n) {{ int most = 0; for (int at = {start}; at < n; at++) if (all[at] > most) most = all[at]; return most; }}"
        )
    };
    let top = "reference = 'right.c'\ngenerator = 'gen.py'\ngenerates = 'calls'\ngenerated = [{ count = 3, seed = 'secret' }]";
    let project = suite_of(top, &[("largest((int[]){1, 2}, 2)", "")])
        .with("gen.py", generator)
        .with("right.c", largest("0"))
        .with("wrong.c", largest("1"))
        .with("fixed.c", "int largest(int *all, int n) { return 2; }");
    project.bless().exits(0);
    project.markwell(&["bless", ".", "--check"]).exits(0);
    project.check_json("right.c").gives(&[PASSED; 4]);
    project.check_json("fixed.c").gives(&[PASSED, WRONG, WRONG, WRONG]).never_says(&["int a[]"]);
    let fuzzed = project.markwell(&["fuzz", ".", "wrong.c", "--runs", "30"]);
    fuzzed.exits(1).says(&["Smallest call that shows it: int a[] = {1}; largest(a, 1)"]);
}

#[test]
fn a_suite_of_generated_calls_alone_needs_no_key() {
    let project = Project::with_suite(
        "reference = 'right.py'\ngenerator = 'gen.py'\ngenerated = [{ count = 2, seed = 1 }]",
    )
    .with("right.py", "def double(n): return n + n")
    .with("gen.py", "import sys\nprint(f'double({sys.argv[1]})')")
    .with("wrong.py", "def double(n): return n");
    project.bless().exits(0);
    project.markwell(&["bless", ".", "--check"]).exits(0);
    project.check_json("right.py").gives(&[PASSED; 2]);
    project.check_json("wrong.py").gives(&[WRONG; 2]);
}

#[test]
fn a_known_mistake_is_named_only_where_it_gives_the_same_values() {
    let top = "reference = 'right.py'\ngenerator = 'gen.py'\nmistake = [{ solution = 'square.py', behaviour = 'it squared', hint = 'Add.' }]";
    let project = suite_of(top, &[("double(2)", "4"), ("double(3)", "6"), ("double(5)", "10")])
        .with("right.py", "def double(n): return n + n")
        .with("gen.py", "import sys\nprint(f'double({int(sys.argv[1]) % 100})')")
        .with("square.py", "def double(n): return n * n")
        .with("alike.py", "def double(n): return n ** 2")
        .with("other.py", "def double(n): return n + 2");
    project.check("alike.py").says(&["as if it squared"]);
    project.check("other.py").exits(1).never_says(&["squared"]);
}
