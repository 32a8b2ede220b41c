//! What `problem.yaml` says.

use std::collections::BTreeMap;

use super::package::Package;
use super::settings::Settings;
use crate::lang;
use crate::text::{decode, listed};

const KEYS: &str = "problem_format_version type name uuid version credits author source source_url \
    license rights_owner embargo_until limits validation validator_flags grading scoring keywords \
    languages allow_file_writing constants";
const LIMITS: &str = "time_multiplier time_safety_margin time_multipliers time_limit \
    time_resolution memory output";
const KINDS: [&str; 6] = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];

/// The settings of the whole problem, whichever version of the format states them.
pub struct Problem {
    pub version: String,
    pub title: Option<String>,
    /// Who made it, and under what terms it may be used.
    pub credits: Vec<String>,
    pub is_scoring: bool,
    /// Many packages in a draft format still set up their groups as the legacy format does.
    pub has_legacy_groups: bool,
    pub validator_may_score: bool,
    pub is_interactive: bool,
    /// Whether the package asks for its own validator. Only the legacy format says so.
    pub is_custom: bool,
    pub validator_flags: Vec<String>,
    /// The limit in seconds, if the package gives one.
    pub time_limit: Option<f64>,
    /// How many times the slowest accepted run a limit is, and what it is rounded up to.
    pub time_factor: f64,
    pub time_step: f64,
    pub memory_mib: f64,
    pub output_mib: f64,
    /// The ids of the allowed languages, or none if all are allowed.
    pub languages: Vec<&'static str>,
    /// The value of each `name` and `name.variant`.
    pub constants: BTreeMap<String, String>,
}

/// markwell's name for one of the format's languages.
pub fn language(code: &str) -> Option<&'static str> {
    let id = if matches!(code, "python3" | "python3numpy") { "python" } else { code };
    lang::find(id).map(|language| language.id)
}

impl Problem {
    pub fn is_legacy(&self) -> bool {
        self.version.starts_with("legacy")
    }

    pub fn read(package: &Package, differences: &mut Vec<String>) -> Result<Self, String> {
        let yaml = Settings::read(package, "problem.yaml".to_owned())?;
        let version = yaml.text("problem_format_version").unwrap_or_else(|| "legacy".to_owned());
        if !["legacy", "2023-07", "2025-09"].iter().any(|known| version.starts_with(known)) {
            let known = "known are legacy, 2023-07 and 2025-09";
            return Err(format!("the package is in the format {version}; {known}"));
        }
        let limits = yaml.inner("limits");
        yaml.name_unknown(KEYS, differences);
        limits.name_unknown(LIMITS, differences);
        let kinds = kinds(&yaml)?;
        let is = |kind: &str| kinds.iter().any(|each| each == kind);
        let objectives = ["grading", "scoring"].map(|key| yaml.inner(key).text("objective"));
        if objectives.contains(&Some("min".to_owned())) {
            let sentence = "On Kattis a lower score is better here; in markwell a higher one is.";
            differences.push(sentence.to_owned());
        }
        if let Some(date) = yaml.text("embargo_until") {
            differences.push(format!("The problem must not be made public before {date}."));
        }
        let is_legacy = version.starts_with("legacy");
        let factor = limits.inner("time_multipliers").positive("ac_to_time_limit")?;
        let constants = yaml.inner("constants");
        // A plain constant stands for a map with only a `value`.
        let spellings = |name: String| {
            let variants = constants.inner(&name);
            let value = constants.text(&name).or_else(|| variants.text("value"));
            let mut all = vec![(format!("{name}.value"), value.clone()), (name.clone(), value)];
            all.extend(variants.keys().map(|key| (format!("{name}.{key}"), variants.text(&key))));
            all.into_iter().filter_map(|(spelling, value)| Some((spelling, value?)))
        };
        let usual_factor = if is_legacy { 5.0 } else { 2.0 };
        let credits = ["author", "credits", "source", "rights_owner", "license"];
        let credit = |key: &&str| {
            let inner = yaml.inner(key);
            let listing = || inner.words("authors").ok().filter(|names| !names.is_empty());
            let text = yaml.text(key).or(inner.text("name")).or(inner.text("authors"));
            Some(format!("{key}: {}", text.or_else(|| Some(listing()?.join(", ")))?))
        };
        let names = yaml.inner("name");
        Ok(Self {
            title: (yaml.text("name").or(names.text("en")))
                .or_else(|| names.text(&names.keys().next()?)),
            credits: credits.iter().filter_map(credit).collect(),
            is_scoring: is("scoring"),
            has_legacy_groups: is_legacy || uses_legacy_keys(package),
            validator_may_score: is("scoring") && (is("score") || !is_legacy),
            is_interactive: is("interactive"),
            is_custom: is("custom"),
            validator_flags: yaml.words("validator_flags")?,
            time_limit: limits.positive("time_limit")?.or_else(|| contest_time_limit(package)),
            time_factor: factor.or(limits.positive("time_multiplier")?).unwrap_or(usual_factor),
            time_step: limits.positive("time_resolution")?.unwrap_or(1.0),
            memory_mib: limits.positive("memory")?.unwrap_or(2048.0),
            output_mib: limits.positive("output")?.unwrap_or(8.0),
            languages: languages(&yaml, differences)?,
            constants: constants.keys().flat_map(spellings).collect(),
            version,
        })
    }
}

fn uses_legacy_keys(package: &Package) -> bool {
    let files = package.under("data").filter(|(path, _)| path.ends_with("testdata.yaml"));
    let mut all = files.flat_map(|(path, _)| Settings::read(package, format!("data/{path}")));
    all.any(|it| ["on_reject", "grader_flags", "accept_score"].iter().any(|key| it.has(key)))
}

/// The words of `type` and `validation`. One of the drafts made a map of the second.
fn kinds(yaml: &Settings) -> Result<Vec<String>, String> {
    let validation = yaml.inner("validation");
    let mut kinds = yaml.words("type")?;
    match validation.keys().next() {
        Some(_) => kinds.extend(validation.keys().filter(|key| validation.is_on(key))),
        None => kinds.extend(yaml.words("validation")?),
    }
    match kinds.iter().find(|kind| !KINDS.contains(&kind.as_str())) {
        Some(kind) => Err(format!("this is a `{kind}` problem, which markwell cannot grade")),
        None => Ok(kinds),
    }
}

fn languages(yaml: &Settings, differences: &mut Vec<String>) -> Result<Vec<&'static str>, String> {
    let mut codes = yaml.words("languages")?;
    codes.retain(|code| code != "all");
    let mut known: Vec<&str> = codes.iter().filter_map(|code| language(code)).collect();
    known.dedup();
    let others = listed(codes.iter().filter(|code| language(code).is_none()), "and");
    if known.is_empty() && !codes.is_empty() {
        return Err(format!("the problem allows only {others}, which markwell cannot build"));
    }
    differences.extend((!others.is_empty()).then(|| format!("The problem also allows {others}.")));
    Ok(known)
}

/// Contest systems keep the limit that was used in files of their own.
fn contest_time_limit(package: &Package) -> Option<f64> {
    let text = |path: &str| package.file(path).map(|bytes| decode(bytes).0.into_owned());
    let in_ini = |ini: String| {
        let settings = ini.lines().filter_map(|line| line.split_once('='));
        settings.filter(|(key, _)| key.trim() == "timelimit").map(|(_, it)| it.to_owned()).next()
    };
    let limit = text(".timelimit").or_else(|| in_ini(text("domjudge-problem.ini")?))?;
    let seconds: f64 = limit.trim().trim_matches(['\'', '"']).parse().ok()?;
    (seconds.is_normal() && seconds > 0.0).then_some(seconds)
}
