//! Finds how undo and redo are typed.

use super::Probe;
use super::search::{self, Best, Effect, Feature, Trial};
use crate::games::RunEnd;
use crate::games::chess::layout::dialect::{ChessDialect, Key, Support, Typing};
use crate::games::chess::layout::hints::Lines;
use crate::games::chess::layout::reference::{Command, Reference, START, Step};
use crate::games::chess::layout::ruling::Seen;
use crate::games::chess::layout::words::owned;
use crate::model::File;

const UNDO: Feature = Feature { name: "undo", spellings: &["u", "undo"], topics: &["undo"] };
const REDO: Feature = Feature { name: "redo", spellings: &["d", "r", "redo"], topics: &["redo"] };

impl Probe<'_> {
    /// Judges the last step but one, which the last is a move to confirm.
    pub(super) fn try_key(
        &self,
        dialect: &ChessDialect,
        steps: &[Step],
        folder: Option<&[File]>,
        names: &[String],
    ) -> Trial {
        let Some(at) = steps.len().checked_sub(2) else { return Trial::default() };
        let observed = dialect.observe(self.program, steps, folder);
        let (Some(reply), Some(seen)) = (observed.reply(at), observed.seen.get(at)) else {
            return Trial::default();
        };
        let step = &steps[at];
        let unchanged = if step.command == Command::Load { START } else { step.before };
        let goes_on = observed.seen.get(at + 1).is_some_and(|seen| seen.is_right(&steps[at + 1]));
        let is_quiet =
            goes_on && dialect.boards(reply, &unchanged).iter().all(|board| *board == START);
        let effect = match seen {
            _ if goes_on => Effect::Right,
            _ if seen.is_right(step) => Effect::Nearly,
            Seen::Shown(board, _) if *board != unchanged => Effect::Some,
            _ => Effect::None,
        };
        let question = dialect.usual.question(&reply.text);
        let mut answers = search::answers(question, names);
        // A getchar loop that is meant to drop the rest of a line may wait for a whole new one.
        let may_be_waiting = !dialect.usual.is_ready(&reply.text)
            && reply.typed.last().is_some_and(|line| !line.is_empty());
        answers.extend((answers.is_empty() && may_be_waiting).then(String::new));
        let has_crashed = *seen == Seen::Gone && observed.run.end == RunEnd::Crashed;
        let is_refused = dialect.usual.is_refusal(&reply.text);
        Trial { effect, is_quiet, has_crashed, is_refused, answers }
    }

    fn find_key(
        &self,
        feature: &Feature,
        given: Option<&Lines>,
        game: &str,
        place: fn(&mut Typing) -> &mut Key,
    ) -> Key {
        let candidates: Vec<Vec<String>> = match given {
            Some(lines) => vec![lines.0.clone()],
            None => feature.candidates(&self.help).into_iter().map(|word| vec![word]).collect(),
        };
        let (steps, mut dialect) = (Reference::steps_of(game), self.dialect.clone());
        let best = Best::among(&candidates, &mut |lines| {
            place(&mut dialect.typing).lines = lines.to_vec();
            self.try_key(&dialect, &steps, None, &owned(&["1"]))
        });
        feature.conclude(best, &self.help, given.is_some())
    }

    pub(super) fn find_undo_and_redo(&mut self) {
        let (undo, redo) = (self.hints.undo.as_ref(), self.hints.redo.as_ref());
        self.dialect.typing.undo =
            self.find_key(&UNDO, undo, "e2e3 d7d6 u c7c6", |all| &mut all.undo);
        self.dialect.typing.redo = match &self.dialect.typing.undo.support {
            Support::Found => self.find_key(&REDO, redo, "e2e3 d7d6 u d a2a3", |all| &mut all.redo),
            // Without an undo there is nothing to redo.
            support => Key { lines: owned(&["d"]), support: support.clone(), is_quiet: false },
        };
    }
}
