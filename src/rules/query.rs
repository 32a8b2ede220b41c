//! The instructor's own tree-sitter query, run on the source as it is written.

use tree_sitter::{Query, QueryCursor, StreamingIterator};

use crate::lang::syntax::{self, Grammar};
use crate::lang::{self, Inspection, Language};
use crate::model::File;
use crate::text::listed;

/// The most matches in progress at once. A loose query on a long file multiplies them.
const MOST_OPEN_MATCHES: u32 = 4096;

fn compile(text: &str, grammar: Grammar) -> Result<Query, String> {
    let query = Query::new(&(grammar.language)(), text).map_err(|error| error.to_string())?;
    if query.capture_names().is_empty() {
        return Err("it captures nothing; put @name after the part to report".to_owned());
    }
    let unknown =
        (0..query.pattern_count()).flat_map(|pattern| query.general_predicates(pattern)).next();
    match unknown {
        Some(predicate) => Err(format!("there is no predicate #{}", predicate.operator)),
        None => Ok(query),
    }
}

/// Says why a query cannot be used.
pub fn validate(text: &str, language: &Language) -> Result<(), String> {
    let Some((grammar, _)) = language.rules.grammar else {
        let readable = lang::with_grammar();
        return Err(format!("a query can be for {}", listed(readable.map(|it| it.id), "or")));
    };
    compile(text, grammar).map(drop)
}

pub fn matches(text: &str, grammar: Grammar, sources: &[&File]) -> Inspection {
    let mut found = Inspection::default();
    let Ok(query) = compile(text, grammar) else { return found };
    for parsed in grammar.parse_whole(sources, &mut found.doubt) {
        let mut cursor = QueryCursor::new();
        cursor.set_match_limit(MOST_OPEN_MATCHES);
        cursor.matches(&query, parsed.root(), parsed.source.as_bytes()).for_each(|each| {
            if let Some(node) = each.captures().first().map(|capture| capture.node) {
                let code = parsed.text(node).lines().next().unwrap_or_default();
                let message = format!("This uses `{code:.40}`.");
                found.report(&parsed.file.path, syntax::line(node), message);
            }
        });
        if cursor.did_exceed_match_limit() {
            found.doubt.get_or_insert_with(|| syntax::unreadable(parsed.file));
        }
    }
    found
}
