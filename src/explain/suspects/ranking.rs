//! What each case shows of a program, and the order in which that puts the edits.

use std::collections::{BTreeSet, HashMap};

use crate::judge::Judgement;
use crate::lang::edits::{Edit, Sample, Source};
use crate::lang::probes::Sites;
use crate::model::Verdict;
use crate::record::{CallProblem, Cause, TestProblem};
use crate::suite::Case;

/// How the program, as it is edited so far, does on one case.
#[derive(Clone, Default)]
pub struct CaseState {
    pub passes: bool,
    /// Whether it passed a limit, or used up its steps.
    pub is_endless: bool,
    /// The right text and the wrong one, if it ended well and they are known.
    pub texts: Option<[Vec<u8>; 2]>,
    pub ends_well: bool,
    /// The sites that it reaches, once that has been traced.
    pub reached: Option<BTreeSet<usize>>,
    pub steps: u64,
}

impl CaseState {
    pub fn passed() -> Self {
        Self { passes: true, ends_well: true, ..Self::default() }
    }

    pub fn of(case: &Case, judgement: &Judgement) -> Self {
        let Some(failure) = judgement.failure() else {
            return Self::passed();
        };
        let unquoted = |text: &str| Vec::from(text.trim_matches(['"', '\'']).replace("\\n", "\n"));
        let texts = match &failure.explanation.cause {
            Cause::Call(CallProblem::WrongValue { has, wants }) => wants
                .text
                .as_ref()
                .zip(has.text.as_ref())
                .map(|(wants, has)| [unquoted(wants), unquoted(has)]),
            Cause::Test(TestProblem::Failed(values)) => {
                values.as_ref().map(|both| both.each_ref().map(|it| unquoted(it)))
            }
            _ => failure.output.as_ref().and_then(|output| {
                let answer = case.runs().get(output.run)?.stdout.answer()?;
                let right = answer.example.as_deref().map(str::as_bytes).or(answer.text())?;
                (!answer.accepts(&output.stdout)).then(|| [right.to_vec(), output.stdout.clone()])
            }),
        };
        let ends_well = failure.verdict() == Verdict::WrongOutput;
        let is_endless = failure.explanation.cause.limit().is_some();
        Self { is_endless, ends_well, texts: texts.filter(|_| ends_well), ..Self::default() }
    }

    pub fn sample(&self) -> Option<Sample> {
        self.texts.as_ref().and_then(|[right, wrong]| Sample::of(right, wrong))
    }

    /// How much nearer to passing it has come than `before`, in bytes. Ending well counts for much.
    pub fn gain_on(&self, before: &Self) -> usize {
        let distance = |it: &Self| Some(it.sample()?.distance());
        match distance(self).zip(distance(before)) {
            Some((now, then)) => then.saturating_sub(now),
            None => usize::MAX * usize::from(self.ends_well && !before.ends_well),
        }
    }

    pub fn reaches(&self, site: Option<usize>) -> bool {
        self.reached.as_ref().zip(site).is_none_or(|(reached, site)| reached.contains(&site))
    }
}

/// An edit that is worth a run.
pub struct Ranked {
    /// Its index among those that were ranked.
    pub index: usize,
    /// The site that a case must reach for it to matter.
    pub site: Option<usize>,
    score: f32,
}

/// The edits that some failed case reaches, the likeliest first. A line is the likelier the more of
/// the failed cases and the fewer of the passed ones run it, by Ochiai's measure.
pub fn rank(edits: &[Edit], sources: &[Source], states: &[(&Case, CaseState)]) -> Vec<Ranked> {
    let sites = Sites::of(sources);
    let traced = Vec::from_iter(states.iter().map(|(_, it)| it).filter(|it| it.reached.is_some()));
    let count = |site: Option<usize>, passes: bool| {
        traced.iter().filter(|it| it.passes == passes && it.reaches(site)).count() as f32
    };
    let (all_failed, mut known) = (count(None, false).max(1.0), HashMap::new());
    let mut site_of = |edit: &Edit, part: &std::ops::Range<usize>| {
        let source = sources.iter().find(|it| it.index == edit.file)?;
        *known.entry((edit.file, part.clone())).or_insert_with(|| sites.round(source, part))
    };
    let mut ranked = Vec::new();
    for (index, edit) in edits.iter().enumerate() {
        let (site, pointed) = (site_of(edit, &edit.reach), site_of(edit, &edit.at));
        let failed = if traced.is_empty() { 1.0 } else { count(site, false) };
        let own = if count(pointed, false) > 0.0 { pointed } else { site };
        let ochiai = count(own, false).max(1.0)
            / (all_failed * (count(own, false).max(1.0) + count(own, true))).sqrt();
        // Only an edit that every failed case reaches can mend them all by itself.
        let share = if failed >= all_failed || edit.is_sure() { 1.0 } else { 0.5 };
        ranked.extend((failed > 0.0).then_some(Ranked {
            index,
            site,
            score: edit.weight * ochiai.powf(0.75) * share,
        }));
    }
    ranked.sort_by(|one, other| other.score.total_cmp(&one.score));
    ranked
}
