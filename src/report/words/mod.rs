//! The sentences for what a record holds. Every format takes its words from here.
//!
//! Nothing decides by these sentences, so rewording one can never change a grade.

mod advice;
mod assumption;
mod call;
mod cause;
mod claim;
mod difference;
mod excerpt;
mod submission;
mod suspect;

pub use advice::{advice, advice_on};
pub use cause::{Voice, brief, excess, on_reference, sentence, sentence_in, smallest};
pub use claim::{Claim, claims, distance, question};
pub use excerpt::{Shortened, lines, shortened, title};
pub use submission::{
    attention, diagnosis, further_reviews, marks, more_like_it, note, review, worth,
};
pub use suspect::{mistake, mistake_at};
