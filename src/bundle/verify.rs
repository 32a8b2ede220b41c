//! Loads a packed suite as its users will, so that one that would grade otherwise is never written.

use super::pack::{self, Extent};
use super::write;
use crate::compare::Mode;
use crate::model::File;
use crate::stop::Stop;
use crate::suite::{self, Answer, Case, Run, Suite};

pub fn grades_alike(suite: &Suite, extent: Extent, packed: &[File]) -> Result<(), Stop> {
    let folder = tempfile::tempdir()?;
    write::unpack(packed, folder.path())?;
    let copy = suite::load(folder.path()).map_err(|error| {
        error.help("this is the bundle's copy of the suite, which does not load")
    })?;
    let mut copies = copy.cases.iter();
    for case in suite.cases.iter().filter(|case| pack::is_packed(case, extent)) {
        if !copies.next().is_some_and(|other| is_same_case(case, other)) {
            return Err(case.location.error("a bundle cannot hold this case as it is").into());
        }
    }
    let (own, other) = (&suite.tooling, &copy.tooling);
    if copies.next().is_some()
        || (&own.support, &own.stand_ins) != (&other.support, &other.stand_ins)
    {
        return Err(Stop::Usage("a bundle cannot hold this suite as it is".to_owned()));
    }
    Ok(())
}

fn is_same_case(one: &Case, other: &Case) -> bool {
    let facts = |case: &Case| {
        let aspects = case.referee().map(|(_, aspects)| aspects.clone());
        let scoring = (case.name.clone(), case.points, case.bonus, case.hidden);
        let names =
            |run: &Run| Vec::from_iter(run.output_files.iter().map(|file| file.name.clone()));
        let checked = Vec::from_iter(case.runs().iter().map(names));
        let judging = (case.checker().is_some(), aspects, checked);
        (scoring, case.limits, case.repeat, case.by_line, judging)
    };
    facts(one) == facts(other)
        && one.program == other.program
        && one.called().map(|it| &it.call) == other.called().map(|it| &it.call)
        && one.starts().eq(other.starts())
        && one.answers().map(meaning).eq(other.answers().map(meaning))
}

fn meaning(answer: &Answer) -> impl PartialEq {
    let how = answer.comparison;
    let tolerance = if how.mode == Mode::Tokens { how.tolerance } else { None };
    (how.mode, how.ignore_case, tolerance, answer.expected.as_ref().map(|expected| &expected.text))
}
