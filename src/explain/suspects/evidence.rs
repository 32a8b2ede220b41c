//! The lines that runs show where no edit mends a program: a crash, a variable that is not set, a
//! wrong use of memory, an endless loop, and the print that makes a slip of format.

use std::collections::HashSet;

use super::ranking::CaseState;
use super::replica::{Replica, Setting};
use super::subject::Subject;
use crate::build::Trial;
use crate::lang::edits::{Kind, Node, Source, Syntax, slip};
use crate::lang::memory::{self, Instruments};
use crate::lang::probes::{self, Mode, Reads, Sites, printer_of};
use crate::model::{File, MistakeKind};
use crate::record::{Cause, Evidence, Suspect};
use crate::runner::Limit;

const MOST_SUSPECTS: usize = 3;
/// On how many cases a copy looks for a variable that is not set, and for a wrong use of memory.
const MOST_WATCHED: usize = 12;
const MOST_SANITIZED: usize = 3;
/// A loop is called endless after this many steps, if no limit has ended it before.
const MOST_STEPS: u64 = 1 << 26;

/// `copy` has the program's own text, if the search has left one.
pub fn gather(subject: &Subject<'_>, mut copy: Option<Replica>) -> Vec<Suspect> {
    let sources = subject.parse(&subject.files);
    let failed = Vec::from_iter(subject.failed());
    let mut suspects = Vec::from_iter(crash(subject));
    suspects.extend(unset_read(subject, &failed).map(|(_, suspect)| suspect));
    suspects.extend(endless_loop(subject, &sources, &mut copy));
    suspects.extend(wrong_print(subject, &sources, &mut copy));
    if suspects.is_empty() {
        suspects.extend(memory_error(subject, &sources));
    }
    let mut places = HashSet::new();
    suspects.retain(|it| places.insert(it.place.place()));
    suspects.truncate(MOST_SUSPECTS);
    suspects
}

fn at(subject: &Subject<'_>, node: Node<'_>, kind: MistakeKind, evidence: Evidence) -> Suspect {
    Suspect::within(&subject.files, &subject.files[node.source.index], node.range(), kind, evidence)
}

fn crash(subject: &Subject<'_>) -> Option<Suspect> {
    let place = subject.judged.iter().find_map(|it| it.failure()?.explanation.frames.first())?;
    Some(Suspect::on(&subject.files, place, MistakeKind::Crash, Evidence::Crash))
}

/// The first variable that one of these cases reads before it is set, with its name.
pub fn unset_read(subject: &Subject<'_>, cases: &[usize]) -> Option<(String, Suspect)> {
    let (added, flags) = probes::additions(subject.syntax().filter(|it| it.is_c_family())?);
    let sources = subject.parse(&subject.files);
    let reads = Reads::of(&sources);
    let watched = |(index, text): &(usize, String)| File {
        bytes: text.clone().into(),
        ..subject.files[*index].clone()
    };
    let files =
        Some(Vec::from_iter(reads.texts.iter().map(watched))).filter(|it| !it.is_empty())?;
    let is_endless = |index: &&usize| {
        subject.judged[**index].failure().is_some_and(|it| it.explanation.cause.limit().is_some())
    };
    // This copy counts no steps, so it is given one endless case at most.
    let cases = cases
        .iter()
        .filter(|it| !is_endless(it))
        .take(MOST_WATCHED)
        .chain(cases.iter().find(is_endless));
    let cases = Vec::from_iter(cases.map(|index| subject.cases[*index]));
    let mut copy = Replica::of(
        subject.build(&cases, &Trial { added: &added, flags, ..Trial::of(&files) }).ok()?,
    );
    let setting = Setting::of(Mode::Quiet, 0);
    let read =
        cases.iter().find_map(|case| reads.get(copy.run(subject, case, setting)?.1.unset?))?;
    let name = read.text().to_owned();
    Some((name.clone(), at(subject, read, MistakeKind::UnsetVariable, Evidence::Unset(name))))
}

fn probed<'c>(
    subject: &Subject<'_>,
    sources: &[Source],
    copy: &'c mut Option<Replica>,
) -> Option<&'c mut Replica> {
    if copy.is_none() && !sources.is_empty() {
        *copy = Replica::build(subject, &subject.files, sources, Vec::new());
    }
    copy.as_mut()
}

fn endless_loop(
    subject: &Subject<'_>,
    sources: &[Source],
    copy: &mut Option<Replica>,
) -> Option<Suspect> {
    let is_busy = |index: &usize| {
        let limit = subject.judged[*index].failure().and_then(|it| it.explanation.cause.limit());
        limit.is_some_and(|it| ![Limit::Wall, Limit::Processes].contains(&it))
    };
    let case = subject.cases[subject.failed().find(is_busy)?];
    let most_steps = if subject.syntax()? == Syntax::Python { MOST_STEPS >> 6 } else { MOST_STEPS };
    let setting = Setting::of(Mode::Trace, most_steps + 1);
    let (judgement, log) = probed(subject, sources, copy)?.run(subject, case, setting)?;
    let was_ended = log.was_stopped || judgement.failure()?.explanation.cause.limit().is_some();
    let own = Sites::of(sources).endless_loop(&log.counts).filter(|_| was_ended)?;
    let head = own.condition().or(own.children().next())?;
    Some(at(subject, head, MistakeKind::EndlessLoop, Evidence::Loop))
}

/// The print that wrote the first wrong text, if all that is wrong in an output is its form.
fn wrong_print(
    subject: &Subject<'_>,
    sources: &[Source],
    copy: &mut Option<Replica>,
) -> Option<Suspect> {
    let slip_in = |index: usize| {
        let failure = subject.judged[index].failure()?;
        let state = CaseState::of(subject.cases[index], subject.judged[index]);
        let [right, wrong] = state
            .texts
            .as_ref()
            .filter(|_| matches!(failure.explanation.cause, Cause::Differs { .. }))?;
        let kind = slip(str::from_utf8(right).ok()?, str::from_utf8(wrong).ok()?)?;
        Some((index, kind, wrong.clone(), state.sample()?))
    };
    let slips = Vec::from_iter(subject.failed().filter_map(slip_in));
    // Among many wrong answers, one may look like a slip by chance.
    let (index, kind, wrong, sample) =
        slips.first().filter(|_| 2 * slips.len() >= subject.failed().count())?;
    if sources.iter().any(|it| it.text.contains("sync_with_stdio")) {
        return None;
    }
    let setting = Setting::of(Mode::Prints, MOST_STEPS);
    let (judgement, _) =
        probed(subject, sources, copy)?.run(subject, subject.cases[*index], setting)?;
    let (printers, output) = printer_of(&judgement.output()?.stdout);
    let (first, _) = sample.hunks.first().filter(|_| output == *wrong)?;
    // What is missing from a line should have ended the print before it.
    let byte = sample.start + first.start;
    let is_before = first.is_empty() && (byte == output.len() || !output[..byte].ends_with(b"\n"));
    let byte = byte.saturating_sub(usize::from(is_before));
    let print = Sites::of(sources).get((*printers.get(byte)?)?)?;
    let text = print.descendants().find(|it| it.kind() == Kind::Text);
    Some(at(
        subject,
        text.filter(|it| !print.source.text[print.start()..it.start()].contains('\n'))
            .unwrap_or(print),
        *kind,
        Evidence::Print,
    ))
}

/// What the sanitizers see in a run that did not crash.
fn memory_error(subject: &Subject<'_>, sources: &[Source]) -> Option<Suspect> {
    let uses_memory = |it: Node<'_>| {
        it.kind() == Kind::Index
            || it.raw() == "pointer_declarator"
            || it.raw() == "array_declarator"
    };
    if !subject.syntax()?.is_c_family() || !sources.iter().flat_map(Source::nodes).any(uses_memory)
    {
        return None;
    }
    let has_ended = |index: &usize| {
        subject.judged[*index].failure().is_some_and(|it| {
            it.explanation.cause.limit().is_none()
                && !matches!(it.explanation.cause, Cause::Crash { .. })
        })
    };
    let cases = Vec::from_iter(
        subject.failed().filter(has_ended).take(MOST_SANITIZED).map(|it| subject.cases[it]),
    );
    let site = subject.oracle.site.instrumented(Instruments::for_a_crash());
    let programs =
        subject.build_at(&site, Some(&cases).filter(|it| !it.is_empty())?, &Trial::of(&[])).ok()?;
    cases.iter().find_map(|case| {
        let program = programs.of(case).ok()?;
        subject.judge.experiment(program, case).ok()?;
        let report = memory::Log::with_own_paths(
            &program.sandbox.take_log(),
            program.sources(),
            &program.project.support,
        );
        let trace = subject
            .language
            .hooks
            .read_sanitizer(&report, program.sources())
            .filter(|it| !it.error.is_empty())?;
        let place = trace.frames.first()?;
        Some(Suspect::at(
            &subject.files,
            (place.file.as_str(), place.line, None),
            MistakeKind::Memory,
            Evidence::Sanitizer(trace.error),
        ))
    })
}
