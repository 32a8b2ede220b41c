//! Judges the phrases that a run must print or must not, and its stderr.

use super::outputs;
use crate::compare::quoted;
use crate::record::{Cause, Excerpt, Explanation, Role};
use crate::suite::{Phrase, Printed};

/// The first of the checks that the run fails, if it fails any.
pub fn first_wrong(checks: &Printed, stdout: &[u8], stderr: &[u8]) -> Option<Explanation> {
    let wrong_phrase = checks.phrases.iter().find_map(|phrase| {
        let Phrase { ref text, ref pattern, is_wanted, is_on_stderr } = *phrase;
        let (own, other) = if is_on_stderr { (stderr, stdout) } else { (stdout, stderr) };
        (pattern.accepts(own) != is_wanted).then(|| Cause::Phrase {
            text: quoted(text.as_bytes()),
            is_wanted,
            is_on_stderr,
            is_on_the_other: is_wanted && pattern.accepts(other),
        })
    });
    if let Some(cause) = wrong_phrase {
        let outputs = Vec::from_iter(Excerpt::if_any(Role::Printed, stdout));
        return Some(Explanation { outputs, ..Explanation::of(cause) });
    }
    let mismatch = outputs::mismatch(checks.stderr.as_ref()?, stderr)?;
    let features = ("stderr", mismatch.symptom);
    Some(Explanation::of_mismatch(mismatch, Cause::StderrDiffers).like(features))
}
