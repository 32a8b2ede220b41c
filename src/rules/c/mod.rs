//! The rules on C syntax, which read the preprocessor's output so that a macro hides nothing.
//!
//! `preprocessed` keeps the student's tokens, `respell` writes them in the C that the grammar
//! knows, and `unit` parses that. Each rule then accounts for every token that could break it:
//! one that the tree does not explain is a doubt, never a guess.

mod arrays;
mod directives;
mod exits;
mod functions;
mod inventory;
mod jumps;
mod lexer;
mod preprocessed;
mod respell;
mod unit;

pub use arrays::arrays;
pub use directives::silenced_warnings;
pub use exits::exits;
pub use functions::{functions, misplaced_returns};
pub use jumps::{breaks_in_loops, continues, gotos};
pub use lexer::{Dialect, Kind, lexemes};

use super::{Code, Inspection};
use unit::Unit;

/// The student's part of every translation unit, parsed.
pub struct Program<'a> {
    units: Vec<Unit<'a>>,
    doubt: Option<String>,
}

impl<'a> Program<'a> {
    pub fn parse(evidence: &Code<'a>) -> Self {
        let (units, doubt) = preprocessed::own_tokens(evidence);
        Self { units: units.into_iter().map(Unit::parse).collect(), doubt }
    }

    pub fn search(&self, rule: fn(&Unit<'_>, &mut Inspection)) -> Inspection {
        let mut outcome = Inspection { findings: Vec::new(), doubt: self.doubt.clone() };
        self.units.iter().for_each(|unit| rule(unit, &mut outcome));
        outcome
    }
}
