//! Everything that grading one submission found, as facts. `report` makes the sentences.
//!
//! A class's records are stored as JSON. So every field and variant of every type that a record
//! holds keeps its name for good, in whatever module, and a new field needs a default.

mod call;
mod cause;
mod evidence;
mod explanation;
mod result;
mod review;
mod suspect;

pub use call::{CallProblem, Shown};
pub use cause::{
    Cause, ClassProblem, ConversationProblem, Crash, ExpectedText, FileProblem, Moment,
    TestProblem, TurnProblem,
};
pub use evidence::{Excerpt, Finding, Role, RunNumber, SourceLine};
pub use explanation::{Advice, Diagnosis, Explanation, Smallest};
pub use result::{CaseResult, Outcome, Record, RuleResult};
pub use review::Review;
pub use suspect::{Change, Evidence, Repair, Suspect};
