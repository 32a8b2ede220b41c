//! Reads the Test Anything Protocol.

use std::collections::HashSet;

use regex::regex;
use yaml_rust2::{Yaml, YamlLoader};

use super::outcome::{Failure, Outcome, Status};

/// The tests in `output`. One that has subtests is not among them. `listed` are those that are expected.
pub fn read(output: &str, listed: &[String]) -> Vec<Outcome> {
    let parts = regex!(r"^(not )?ok\b *(\d*) *(?:- *)?((?:\\.|[^#])*)(?:# *(.*))?$");
    let numbers = regex!(r"(?m)^\s*(?:not )?ok (\d+)").captures_iter(output);
    let numbers = HashSet::<usize>::from_iter(numbers.filter_map(|it| it[1].parse().ok()));
    let names = HashSet::<&str>::from_iter(listed.iter().filter_map(|id| id.rsplit(" > ").next()));
    // What the student's code printed without a line end can stand before a result. That is one
    // only if it has a listed name, or the next number and no other line has that.
    let result_in = |line: &str, next: usize| {
        if let Some(found) = regex!(r"^(\s*)(?:not )?ok(?: +(\d)| |$)").captures(line) {
            let is_printed = found.get(2).is_none() && listed.is_empty() && !numbers.is_empty();
            return (!is_printed).then(|| found[1].len());
        }
        let later = regex!(r"(?:not )?ok\b").find_iter(line).map(|it| it.start());
        later.into_iter().find(|at| {
            parts.captures(line[*at..].trim_end()).is_some_and(|it| {
                names.contains(it[3].trim())
                    || (it[2].parse() == Ok(next)
                        && !numbers.contains(&next)
                        && !line.starts_with('#'))
            })
        })
    };
    let mut lines = output.lines().peekable();
    let mut tests: Vec<Outcome> = Vec::new();
    // The tests around this line that have announced themselves, each with its indent.
    let mut around: Vec<(usize, &str)> = Vec::new();
    let (mut last_indent, mut number) = (0, 0_usize);
    while let Some(line) = lines.next() {
        let indent = line.len() - line.trim_start().len();
        if line.starts_with("Bail out!") {
            break;
        } else if let Some(name) = line.trim_start().strip_prefix("# Subtest: ") {
            around.retain(|(outer, _)| *outer < indent);
            around.push((indent, name.trim()));
            continue;
        }
        let start = result_in(line, number.saturating_add(1));
        let Some(found) = start.and_then(|at| parts.captures(line[at..].trim_end())) else {
            continue;
        };
        let mut details = Vec::new();
        if lines.next_if(|next| next.trim() == "---").is_some() {
            let is_inside = |it: &&str| it.trim().is_empty() || it.starts_with(char::is_whitespace);
            let block = std::iter::from_fn(|| lines.next_if(is_inside));
            details.extend(block.take_while(|line| line.trim() != "..."));
        }
        if indent == 0 {
            number = found[2].parse().unwrap_or(number.saturating_add(1));
        }
        let is_remark = |it: &&str| {
            it.trim_start().starts_with('#')
                && !it.contains("# Subtest")
                && result_in(it, number.saturating_add(1)).is_none()
        };
        let remarks = Vec::from_iter(std::iter::from_fn(|| lines.next_if(is_remark)));
        let directive = found.get(4).map_or(String::new(), |it| it.as_str().to_lowercase());
        let failure = if directive.starts_with("skip") || directive.starts_with("todo") {
            Some(Failure::of(Status::Skipped, ""))
        } else {
            found.get(1).map(|_| failure(&details.join("\n"), &remarks))
        };
        let own = match found[3].trim() {
            "" if found[2].is_empty() => format!("test {number}"),
            "" => format!("test {}", &found[2]),
            name => name.replace("\\#", "#"),
        };
        let has_subtests = around.iter().any(|(at, _)| *at == indent) && last_indent > indent;
        last_indent = indent;
        if !has_subtests {
            let outer = around.iter().filter(|(at, _)| *at < indent).map(|(_, name)| *name);
            tests.push(Outcome::named(Vec::from_iter(outer.chain([&*own])).join(" > "), failure));
        }
        around.retain(|(outer, _)| *outer < indent);
    }
    tests
}

/// The comments in `output`, which is where a runner puts an error that keeps it from starting.
pub fn remarks(output: &str) -> String {
    let remarks = output.lines().filter_map(|line| line.trim_start().strip_prefix("# "));
    let is_routine = regex!(r"^(Subtest: |\w+ [\d.]+$|\s+at )");
    String::from_iter(remarks.filter(|it| !is_routine.is_match(it)).flat_map(|it| [it, "\n"]))
}

/// `details` is the YAML under a result, and `remarks` are the comments after it.
fn failure(details: &str, remarks: &[&str]) -> Failure {
    // A failure's details can hold the student's text, and an alias could make them grow.
    let is_plain = details.len() < 1 << 16 && !regex!(r"[:\[,-]\s*\*\w").is_match(details);
    let documents = is_plain.then(|| YamlLoader::load_from_str(details).ok()).flatten();
    let document = documents.and_then(|all| all.into_iter().next()).unwrap_or(Yaml::Null);
    let first = |keys: &[&str]| keys.iter().find_map(|key| shown(&document[*key]));
    let remarks = Vec::from_iter(remarks.iter().map(|it| it.trim_start()[1..].trim()));
    let values = first(&["expected", "wanted"]).zip(first(&["actual", "got", "found"]));
    let message = first(&["message", "error"]).unwrap_or_else(|| remarks.join("\n"));
    Failure { values, ..Failure::of(Status::Failed, &message) }
}

fn shown(value: &Yaml) -> Option<String> {
    let all = |items: Vec<String>| items.join(", ");
    Some(match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        Yaml::Boolean(truth) => truth.to_string(),
        Yaml::Null => "null".to_owned(),
        Yaml::Array(items) => format!("[{}]", all(items.iter().filter_map(shown).collect())),
        Yaml::Hash(pairs) => {
            let pair = |(key, value)| Some(format!("{}: {}", shown(key)?, shown(value)?));
            format!("{{{}}}", all(pairs.iter().filter_map(pair).collect()))
        }
        Yaml::Alias(_) | Yaml::BadValue => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results(output: &str) -> Vec<(String, Option<Status>)> {
        read(output, &[]).into_iter().map(|it| (it.id, it.failure.map(|it| it.status))).collect()
    }

    #[test]
    fn results_are_told_from_all_that_surrounds_them() {
        let output = "cc -o t t.c\n1..5\nok 1 - adds\nlooks ok to me\n# ok 9 - a remark\n\
                      debugnot ok 2 takes \\# away\n  ---\n  message: |\n    ok 7 - quoted\n  ...\n\
                      ok 3\r\nok 4 - later # SKIP not yet\nBail out!\nok 5 - too late\n";
        let (failed, skipped) = (Some(Status::Failed), Some(Status::Skipped));
        let expected =
            [("adds", None), ("takes # away", failed), ("test 3", None), ("later", skipped)];
        assert_eq!(results(output), expected.map(|(name, status)| (name.to_owned(), status)));
    }

    #[test]
    fn an_ok_in_a_name_or_in_printed_text_is_no_result() {
        let failed = Some(Status::Failed);
        let unnumbered = results("not ok - adds a book\nnot ok - status is ok\nok - lookup\n");
        let names = Vec::from_iter(unnumbered.iter().map(|(name, status)| (&**name, *status)));
        assert_eq!(names, [("adds a book", failed), ("status is ok", failed), ("lookup", None)]);
        let numbered = results("ok\nadded book 1 - Dune\nok 1 - a\n.not ok 2 - b\n");
        assert_eq!(numbered, [("a".to_owned(), None), ("b".to_owned(), failed)]);
        let listed = read("ok 1\n# # not ok - a\nok - b\n", &["a", "b"].map(str::to_owned));
        assert!(listed[1].id == "a" && listed[1].failure.is_some() && listed[2].id == "b");
    }
}
