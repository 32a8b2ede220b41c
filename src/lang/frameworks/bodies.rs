//! Finds the functions of a file in a language with braces, so that one can be cut out.

use std::ops::{Range, RangeInclusive};

use regex::{Captures, Regex, regex};

/// A function that is not inside another.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// The bytes from the end of whatever is before it, to its opening brace.
    pub head: Range<usize>,
    /// The bytes between its braces.
    pub inside: Range<usize>,
    /// The numbers of the lines that hold those bytes.
    pub lines: RangeInclusive<usize>,
}

impl Body {
    pub fn all(text: &str) -> Vec<Self> {
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let line_at = |at: usize| line_ends.partition_point(|end| *end < at) + 1;
        let mut bodies = Vec::new();
        let (mut head, mut parentheses, mut braces, mut inside) = (0, 0_i32, 0, None);
        let (mut is_called, mut is_type) = (false, false);
        for found in tokens().find_iter(text) {
            let is_name = text[found.end()..].trim_start().starts_with('(');
            match (found.as_str(), inside) {
                ("{", Some(_)) => braces += 1,
                ("}", Some(_)) if braces > 0 => braces -= 1,
                ("}", Some(start)) => {
                    let lines = line_at(start)..=line_at(found.start());
                    bodies.push(Self {
                        head: head..start - 1,
                        inside: start..found.start(),
                        lines,
                    });
                    (head, inside, is_called, is_type) = (found.end(), None, false, false);
                }
                (_, Some(_)) => {}
                ("(", _) => (parentheses, is_called) = (parentheses + 1, true),
                (")", _) => parentheses -= 1,
                _ if parentheses > 0 => {}
                ("{", _) if is_called && !is_type => inside = Some(found.end()),
                ("{" | "}" | ";", _) => (head, is_called, is_type) = (found.end(), false, false),
                ("class" | "interface" | "record" | "namespace" | "mod" | "impl", _) => {
                    is_type |= !is_name
                }
                ("=", _) => is_type = true,
                _ => {}
            }
        }
        bodies
    }

    /// Puts `code` in place of what is inside it. Every other line keeps its number.
    pub fn replace(&self, text: &mut String, code: &str) {
        replace_keeping_lines(text, self.inside.clone(), code);
    }
}

/// Comments, texts, directives, brackets and words. A word takes the dot before it.
fn tokens() -> &'static Regex {
    regex!(
        r##"(?x) //.* | /\*(?s:.)*?\*/ | """(?s:.)*?""" | R"\((?s:.)*?\)" | r\#"(?s:.)*?"\#
            | "(?s:\\.|[^"\\])*" | '(\\[^'\n]*'?|[^'\\])' | (?m:^[\t\ ]*\#[\t\ ]*[a-z](\\\n|.)*)
            | [{}();=] | \.?[\w$]+"##
    )
}

/// `text` with `suffix` after each use of `name` that follows no dot.
pub fn with_suffix(text: &str, name: &str, suffix: &str) -> String {
    let marked = |it: &Captures<'_>| it[0].to_owned() + if it[0] == *name { suffix } else { "" };
    tokens().replace_all(text, marked).into_owned()
}

pub(super) fn replace_keeping_lines(text: &mut String, range: Range<usize>, code: &str) {
    let line_ends = "\n".repeat(text[range.clone()].matches('\n').count());
    text.replace_range(range, &format!("{code}{line_ends}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn insides(text: &str) -> Vec<&str> {
        Body::all(text).into_iter().map(|body| text[body.inside].trim()).collect()
    }

    #[test]
    fn braces_in_annotations_texts_and_comments_are_no_bodies() {
        let java = r#"@RunWith(Runner.class) class A { int[] n = f(new int[] {1}); // {
            @ValueSource(ints = {1, 2}) void a(int n) throws E { if (n) { g("}", '}'); } }
            @Nested class B { @Test void b() { h('\''); /* } */ } } }"#;
        assert_eq!(insides(java), [r#"if (n) { g("}", '}'); }"#, r"h('\''); /* } */"]);
    }

    #[test]
    fn macros_lifetimes_and_attributes_do_not_hide_a_body() {
        assert_eq!(insides("#define OPEN(x) { \\\n x\nTEST(A, B) { one(); }"), ["one();"]);
        assert_eq!(insides("record P(int x) { void mod() { three(); } }"), ["three();"]);
        let rust = "#[cfg(test)]\nmod t {\n#[test]\nfn a<'x>(s: &'x str) { two('{'); } }";
        assert_eq!(insides(rust), ["two('{');"]);
    }
}
