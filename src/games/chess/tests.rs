//! What both labs must do. Each game's own tests call these.

use std::collections::BTreeMap;
use std::path::Path;

use super::dice::Dice;
use crate::games::{Mistakes, Model, Play, Script, Setup, Transcript, WITHOUT_BONUS};
use crate::model::File;
use crate::rng::Rng;
use crate::suite::load;
use crate::text::width;

pub const SHORTCUTS: [Setup; 2] = [Setup::Basic, Setup::Any];

type Outcome = Option<(Vec<u8>, Vec<File>)>;

/// Round-robin over the topics.
pub fn scripts(model: &dyn Model, setup: Setup, count: usize) -> Vec<(&'static str, Script)> {
    let mut rng = Rng::new(0);
    let topics = model.topics().iter().cycle().take(count);
    topics.map(|topic| (*topic, model.generate(topic, &mut rng, setup))).collect()
}

/// `None` where the model makes no prediction.
pub fn outcome(model: &dyn Model, script: &Script, mistakes: Mistakes) -> Outcome {
    let mut folder = script.files.clone();

    let transcript = Transcript::record(
        |console| model.play(console, mistakes),
        &[],
        &script.stdin,
        &mut folder,
        1 << 20,
    );
    Some((transcript.ok()?.output, folder))
}

pub fn named(model: &dyn Model, id: &str) -> Mistakes {
    Mistakes::NONE.with(model.catalogue().iter().position(|each| each.id == id).unwrap())
}

pub fn hashes(model: &dyn Model) -> Vec<String> {
    let hash = |topic: &&str| {
        let (mut hasher, mut rng) = (blake3::Hasher::new(), Rng::new(1));
        for setup in SHORTCUTS.into_iter().cycle().take(60) {
            let script = model.generate(topic, &mut rng, setup);
            hasher.update(&script.stdin).update(b"\0");
            script.files.iter().for_each(|file| _ = hasher.update(&file.bytes));
        }
        format!("{topic} {:.16}", hasher.finalize().to_hex())
    };
    model.topics().iter().map(hash).collect()
}

pub fn matches_its_suite_and_handout(model: &dyn Model, name: &str) {
    let suite = load(Path::new(name)).unwrap();
    let required = suite.cases.iter().filter(|case| !case.bonus);
    let mut groups: Vec<_> =
        required.clone().filter_map(|case| Some(suite.groups[case.group?].name.as_str())).collect();
    groups.dedup();
    assert_eq!(groups, model.topics());

    let handout = Path::new(env!("CARGO_MANIFEST_DIR")).join("specs").join(name).join("handout.md");
    let handout = std::fs::read_to_string(handout).unwrap();
    let runs = required.filter_map(|case| case.runs().first());
    let cases: Vec<_> = runs
        .map(|run| Script { stdin: run.input.stdin.clone(), files: run.input.files.clone() })
        .collect();
    let right: Vec<_> = cases.iter().map(|case| outcome(model, case, Mistakes::NONE)).collect();
    let mut uncaught = Vec::new();
    for (index, mistake) in model.catalogue().iter().enumerate() {
        assert!(handout.contains(&format!("## {}\n", mistake.section)), "{}", mistake.id);
        assert_eq!(
            named(model, mistake.id),
            Mistakes::NONE.with(index),
            "{} is there twice",
            mistake.id
        );
        for variant in model.variants(Mistakes::NONE.with(index)) {
            let catches = |(case, right)| {
                outcome(model, case, variant).is_some_and(|wrong| &Some(wrong) != right)
            };
            uncaught.extend((!cases.iter().zip(&right).any(catches)).then_some(mistake.id));
        }
    }
    assert!(uncaught.is_empty(), "no required case surely catches {uncaught:?}");
}

pub fn generates_fair_scripts(model: &dyn Model, name: &str) {
    let variants: Vec<Play> =
        WITHOUT_BONUS.iter().filter(|each| each.0 == name).map(|each| each.1).collect();
    for (_, script) in SHORTCUTS.into_iter().flat_map(|setup| scripts(model, setup, 300)) {
        let text = String::from_utf8_lossy(&script.stdin);
        assert!(model.is_fair(&script) && (1..=50).contains(&text.lines().count()), "{text}");
        let (right, _) = outcome(model, &script, Mistakes::NONE).unwrap();
        for play in &variants {
            let played =
                Transcript::record(play, &[], &script.stdin, &mut script.files.clone(), 1 << 20);
            assert!(played.unwrap().output == right, "{text}");
        }
    }
}

pub fn shows_and_separates_its_mistakes(model: &dyn Model, setup: Setup) {
    let scripts = scripts(model, setup, 300);
    let outcomes = |mistakes| -> Vec<_> {
        let digest = |(output, files): (Vec<u8>, Vec<File>)| {
            (blake3::hash(&output), files.first().map(|file| blake3::hash(&file.bytes)))
        };
        scripts.iter().map(|(_, script)| outcome(model, script, mistakes).map(digest)).collect()
    };
    let surely_differing = |one: &[_], other: &[_]| {
        one.iter()
            .zip(other)
            .filter(|pair| matches!(pair, (Some(one), Some(other)) if one != other))
            .count()
    };
    let right = outcomes(Mistakes::NONE);
    let (mut earlier, mut faults) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (index, mistake) in model.catalogue().iter().enumerate() {
        let wrong = outcomes(Mistakes::NONE.with(index));
        let shown = surely_differing(&right, &wrong);
        faults.extend((shown < 6).then(|| format!("{} shows {shown} times", mistake.id)));
        let twins = earlier.iter().filter(|(_, other)| surely_differing(other, &wrong) == 0);
        faults.extend(twins.map(|(id, _)| format!("{id} looks like {}", mistake.id)));
        earlier.insert(mistake.id, wrong);
    }
    assert!(faults.is_empty(), "{setup:?}: {faults:#?}");
}

/// Nothing may panic or loop, and `step` must fit whatever is printed.
pub fn survives_any_set_of_mistakes(model: &dyn Model) {
    let mut rng = Rng::new(2);
    let (mut dice, mut steps) = (Dice(&mut rng), 0);
    for (_, script) in scripts(model, Setup::Any, 300) {
        let (right, _) = outcome(model, &script, Mistakes::NONE).unwrap();
        assert_eq!(model.step(&script, &right, &right), None);
        let mut outputs = vec![right[..dice.below(right.len())].to_vec()];
        outputs
            .push([&outputs[0][..], &b"\xff\x1b[2J\xe7\x8e\x8b\t".repeat(30), b"\n\n\0"].concat());
        for size in [2, 3, 3, 12, 40] {
            let set = (0..size)
                .fold(Mistakes::NONE, |set, _| set.with(dice.below(model.catalogue().len())));
            let variant = dice.pick(&model.variants(set)).unwrap();
            outputs.extend(outcome(model, &script, variant).map(|(output, _)| output));
        }
        for step in outputs.iter().filter_map(|output| model.step(&script, &right, output)) {
            let lines = [step.before.lines(), step.expected.lines(), step.actual.lines()].concat();
            assert!(
                lines.iter().all(|line| width(line) <= 36 && !line.contains(char::is_control)),
                "{lines:?}"
            );
            steps += 1;
        }
    }
    assert!(steps > 1000, "{steps}");
}

/// The first script that shows the mistakes, shrunk as far as it goes, and the runs that it took.
pub fn shrunk(
    model: &dyn Model,
    scripts: &[(&str, Script)],
    mistakes: Mistakes,
    setup: Setup,
) -> (Script, usize) {
    let fails = |script: &Script| {
        let right = outcome(model, script, Mistakes::NONE);
        right.is_some() && model.is_fair(script) && outcome(model, script, mistakes) != right
    };
    let shortest =
        |script: Script| model.prefixes(&script).into_iter().find(fails).unwrap_or(script);
    let mut script =
        shortest(scripts.iter().map(|each| &each.1).find(|each| fails(each)).unwrap().clone());
    let mut runs = 0;
    while let Some(smaller) =
        model.smaller(&script, setup).into_iter().inspect(|_| runs += 1).find(fails)
    {
        script = shortest(smaller);
    }
    (script, runs)
}
