//! Turns the format's ways of adding up a tree of results into groups with points and requirements.

use std::collections::BTreeSet;

use super::data::Folder;
use super::problem::Problem;

/// The part of the score that one group can earn.
pub struct Share {
    pub group: String,
    /// The points for all of the group's cases together.
    pub points: f64,
    /// The groups, perhaps this one too, that must pass for it to earn anything.
    pub requires: BTreeSet<String>,
}

/// What a folder, or the cases that lie directly in it, contribute.
#[derive(Default)]
struct Part {
    shares: Vec<Share>,
    /// The groups in which a failure makes its verdict a rejection.
    decisive: BTreeSet<String>,
}

impl Part {
    fn cases(folder: &Folder, points: f64) -> Self {
        let share = Share { group: folder.name.clone(), points, requires: BTreeSet::new() };
        Self { shares: vec![share], decisive: [folder.name.clone()].into() }
    }

    /// Every case in it has the same weight.
    fn even(folder: &Folder, each: f64) -> Self {
        let groups = folder.groups().into_iter();
        Self::sum(groups.map(|group| Self::cases(group, each * group.cases.len() as f64)))
    }

    fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            sum.shares.extend(part.shares);
            sum.decisive.extend(part.decisive);
        }
        sum
    }

    fn total(&self) -> f64 {
        self.shares.iter().map(|share| share.points).sum()
    }

    fn groups(&self) -> BTreeSet<String> {
        self.shares.iter().map(|share| share.group.clone()).collect()
    }

    fn worth(mut self, total: f64) -> Self {
        let factor = if self.total() > 0.0 { total / self.total() } else { 0.0 };
        self.shares.iter_mut().for_each(|share| share.points *= factor);
        self
    }

    fn requiring(mut self, groups: &BTreeSet<String>) -> Self {
        self.shares.iter_mut().for_each(|share| share.requires.extend(groups.iter().cloned()));
        self
    }

    fn all_or_nothing(self) -> Self {
        let groups = self.groups();
        self.requiring(&groups)
    }

    fn is_all_or_nothing(&self) -> bool {
        let groups = self.groups();
        self.shares.iter().all(|share| share.requires.is_superset(&groups))
    }

    /// The least of several scores, which is exact only if each is all or nothing.
    fn least(parts: Vec<Self>, folder: &Folder, differences: &mut Vec<String>) -> Self {
        if !parts.iter().all(Self::is_all_or_nothing) {
            differences.push(inexact(folder, "takes the lowest of partial scores", ALL_OR_NOTHING));
        }
        let least = parts.iter().map(Self::total).reduce(f64::min).unwrap_or_default();
        Self::sum(parts).worth(least).all_or_nothing()
    }
}

const ALL_OR_NOTHING: &str = "it scores only if every case passes";
const ADDED_UP: &str = "the points of its passed cases are added up";

fn inexact(folder: &Folder, there: &str, here: &str) -> String {
    let name = format!("data/{}", folder.name);
    format!("For {}, Kattis {there}; here {here}.", name.trim_end_matches('/'))
}

/// Returns one share for each group, in the order of the cases.
pub fn shares(
    root: &Folder,
    problem: &Problem,
    differences: &mut Vec<String>,
) -> Result<Vec<Share>, String> {
    let part = match (problem.is_scoring, problem.has_legacy_groups) {
        (false, _) => {
            name_graders(root, differences)?;
            Part::even(root, 1.0).all_or_nothing()
        }
        (true, true) => legacy(root, differences)?,
        (true, false) => current(root, problem, differences)?,
    };
    Ok(part.shares)
}

/// A pass-fail problem can still have its verdicts added up in ways of its own.
fn name_graders(folder: &Folder, differences: &mut Vec<String>) -> Result<(), String> {
    let flags = folder.settings.words("grader_flags")?;
    let changes_verdict = |flag: &String| flag.contains("accept") || flag == "ignore_sample";
    let is_custom = folder.settings.text("grading").as_deref() == Some("custom");
    if is_custom || flags.iter().any(changes_verdict) {
        differences.push(inexact(folder, "may overlook a failed case", ALL_OR_NOTHING));
        return Ok(());
    }
    folder.folders.iter().try_for_each(|inner| name_graders(inner, differences))
}

fn legacy(folder: &Folder, differences: &mut Vec<String>) -> Result<Part, String> {
    let settings = &folder.settings;
    let flags = settings.words("grader_flags")?;
    let last_of = |modes: &[&str]| flags.iter().map(String::as_str).rfind(|it| modes.contains(it));
    let mode = last_of(&["sum", "avg", "min", "max"]).unwrap_or("sum");
    let is_custom = settings.text("grading").as_deref() == Some("custom");
    let forgives = is_custom
        || last_of(&["worst_error", "first_error", "always_accept"]) == Some("always_accept")
        || last_of(&["accept_if_any_accepted"]).is_some();
    let stops = !is_custom && settings.text("on_reject").as_deref() != Some("continue");
    let each = settings.number("accept_score")?.unwrap_or(1.0);
    let cases = folder.cases.len();
    if each < 0.0 {
        return Err(settings.wrong("accept_score", "0 or more"));
    }
    let mut differs = |there: &str, here: &str| differences.push(inexact(folder, there, here));
    if is_custom {
        differs("runs the package's own grader", ADDED_UP);
    } else if mode == "max" && cases + folder.folders.len() > 1 {
        differs("takes the highest score", "that score is shared out among the cases");
    } else if forgives && stops && mode != "min" && cases > 1 && each > 0.0 {
        differs("counts only the cases before the first failure", ADDED_UP);
    }
    if cases > 0 && settings.number("reject_score")?.is_some_and(|score| score != 0.0) {
        differs("gives a failed case a score", "it gets none");
    }

    let own = (cases > 0).then(|| match mode {
        "min" => Part::cases(folder, each).all_or_nothing(),
        "max" => Part::cases(folder, each),
        _ => Part::cases(folder, each * cases as f64),
    });
    let (mut parts, mut ignored, mut earlier) = (Vec::from_iter(own), None, BTreeSet::new());
    for inner in &folder.folders {
        if inner.name == "sample" && last_of(&["ignore_sample"]).is_some() {
            // It still runs first, and a rejection there can still end the judging.
            let decisive = legacy(inner, &mut Vec::new())?.decisive;
            earlier.extend(decisive);
            ignored = Some(Part { decisive: BTreeSet::new(), ..Part::even(inner, 0.0) });
            continue;
        }
        let part = legacy(inner, differences)?;
        let part = if stops { part.requiring(&earlier) } else { part };
        earlier.extend(part.decisive.iter().cloned());
        parts.push(part);
    }
    let results = cases + parts.len() - usize::from(cases > 0);
    let highest = parts.iter().map(Part::total).fold(0.0, f64::max);
    let mut part = match mode {
        "min" if parts.len() > 1 => Part::least(parts, folder, differences),
        "max" => Part::sum(parts).worth(highest),
        _ => Part::sum(parts),
    };
    if mode == "avg" {
        let mean = part.total() / results.max(1) as f64;
        part = part.worth(mean);
    }
    // The score of a rejected group does not count.
    let decisive = std::mem::take(&mut part.decisive);
    if !forgives {
        part = Part { decisive: decisive.clone(), ..part.requiring(&decisive) };
    }
    Ok(Part::sum(ignored.into_iter().chain([part])))
}

fn current(
    root: &Folder,
    problem: &Problem,
    differences: &mut Vec<String>,
) -> Result<Part, String> {
    if !problem.version.starts_with("2025") {
        let version = &problem.version;
        differences.push(format!(
            "The rules for scores changed while {version} was a draft. Check each group's points."
        ));
    }
    let mut parts = Vec::new();
    for folder in &root.folders {
        parts.push(match folder.name.as_str() {
            "secret" => scored(root, folder, differences)?,
            _ => Part::even(folder, 0.0),
        });
    }
    let mut whole = Part::sum(parts);
    close_requirements(&mut whole.shares);
    Ok(whole)
}

/// `secret`, or one of its groups.
fn scored(root: &Folder, folder: &Folder, differences: &mut Vec<String>) -> Result<Part, String> {
    let (settings, is_top) = (&folder.settings, folder.name == "secret");
    // The drafts had these two in a map, under other names.
    let draft = settings.inner(if settings.has("scoring") { "scoring" } else { "grading" });
    let most = match settings.text("max_score").as_deref() {
        Some("unbounded") => None,
        _ => (settings.number("max_score")?.or(draft.number("score").ok().flatten()))
            .or(is_top.then_some(100.0)),
    };
    if most.is_some_and(|most| most < 0.0) {
        return Err(settings.wrong("max_score", "0 or more"));
    }
    let mode = settings.text("score_aggregation").or(draft.text("aggregation"));
    let mode = mode.as_deref().unwrap_or(if is_top { "sum" } else { "pass-fail" });
    if !["sum", "min", "pass-fail"].contains(&mode) {
        return Err(settings.wrong("score_aggregation", "pass-fail, sum or min"));
    }
    let has_groups =
        is_top && folder.cases.is_empty() && folder.folders.iter().any(|it| it.is_group);
    let part = if has_groups && mode != "pass-fail" {
        let parts = folder.folders.iter().map(|inner| scored(root, inner, differences));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        if mode == "min" { Part::least(parts, folder, differences) } else { Part::sum(parts) }
    } else {
        if most.is_none() {
            differences.push(inexact(folder, "sets no highest score", "each case is worth 1"));
        }
        let part = Part::even(folder, 1.0);
        let total = most.unwrap_or(part.total());
        if mode == "sum" { part.worth(total) } else { part.worth(total).all_or_nothing() }
    };
    let mut required = BTreeSet::new();
    for name in settings.words("require_pass")? {
        let groups = root.groups().into_iter().map(|group| group.name.clone());
        let named: Vec<String> =
            groups.filter(|group| format!("{group}/").starts_with(&format!("{name}/"))).collect();
        if named.is_empty() && name != "sample" {
            return Err(settings.wrong("require_pass", &format!("a group, which `{name}` is not")));
        }
        required.extend(named);
    }
    Ok(part.requiring(&required))
}

/// A group that was not run counts as failed, so what it requires is required of others too.
fn close_requirements(shares: &mut [Share]) {
    for index in 0..shares.len() {
        let (earlier, [share, ..]) = shares.split_at_mut(index) else { continue };
        let needed = earlier.iter().filter(|other| share.requires.contains(&other.group));
        let further: Vec<String> = needed.flat_map(|other| other.requires.clone()).collect();
        share.requires.extend(further);
    }
}
