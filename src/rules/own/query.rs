//! The instructor's own tree-sitter query, run on the source as it is written.

use tree_sitter::{Query, QueryCursor, StreamingIterator};

use super::{Found, Place, Use, sources};
use crate::rules::Code;
use crate::syntax::Grammar;

/// Matches in progress at once, which a loose query on a long file multiplies.
const MOST_OPEN_MATCHES: u32 = 4096;

fn compile(text: &str, language: &str) -> Result<(Grammar, Query), String> {
    let grammar = Grammar::of(language).ok_or("a query can be for c, java or python")?;
    let query = Query::new(&grammar.language(), text).map_err(|error| error.to_string())?;
    if query.capture_names().is_empty() {
        return Err("it captures nothing; put @name after the part to report".to_owned());
    }
    let unknown =
        (0..query.pattern_count()).flat_map(|pattern| query.general_predicates(pattern)).next();
    match unknown {
        Some(predicate) => Err(format!("there is no predicate #{}", predicate.operator)),
        None => Ok((grammar, query)),
    }
}

/// Says why a query cannot be used.
pub fn check(text: &str, language: &str) -> Result<(), String> {
    compile(text, language).map(drop)
}

pub fn matches(text: &str, evidence: &Code<'_>, doubt: &mut Option<String>) -> Vec<Use> {
    let (mut uses, mut reading) = (Vec::new(), Found::default());
    let Ok((grammar, query)) = compile(text, evidence.language) else { return uses };
    for file in sources(evidence) {
        let source = file.text();
        let Some(tree) = reading.whole(file, grammar.parse(&source)) else { continue };
        let mut cursor = QueryCursor::new();
        cursor.set_match_limit(MOST_OPEN_MATCHES);
        let mut found = cursor.matches(&query, tree.root_node(), source.as_bytes());
        while let Some(each) = found.next() {
            uses.extend(each.captures().first().map(|capture| {
                let code = source[capture.node.byte_range()].lines().next().unwrap_or_default();
                Use {
                    place: Place::of(file, capture.node),
                    what: format!("`{code:.40}`"),
                    is_sure: true,
                }
            }));
        }
        drop(found);
        if cursor.did_exceed_match_limit() {
            reading.whole(file, None);
        }
    }
    *doubt = doubt.take().or(reading.doubt);
    uses
}
