//! What holds for every built-in assignment.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::chess::WITHOUT_BONUS;
use super::testing::{SETUPS, only, outcome, printed, run_in, scripts};
use super::{GAMES, Mistakes, Model, Play, Script, Setup, Transcript, find};
use crate::model::File;
use crate::model::figure::Panel;
use crate::rng::Rng;
use crate::suite::{Case, load};
use crate::text::width;

fn model(name: &str) -> &'static dyn Model {
    find(name).unwrap().model.unwrap()
}

fn without_bonus(name: &str) -> Vec<Play> {
    WITHOUT_BONUS.iter().filter(|each| each.0 == name).map(|each| each.1).collect()
}

/// What each run printed, and the files that the last one left.
fn played(play: Play, case: &Case) -> (Vec<Vec<u8>>, Vec<File>) {
    let mut folder = Vec::new();
    let outputs = case.runs().iter().map(|run| {
        folder.extend(run.input.files.iter().cloned());
        Transcript::record(play, &run.input.args, &run.input.stdin, &mut folder, case.limits.output)
            .map_or_else(|error| error.to_string().into_bytes(), |each| each.output)
    });
    (outputs.collect(), folder)
}

#[test]
fn every_mistake_has_an_id_of_its_own_and_a_heading_of_the_handout() {
    for game in GAMES {
        let handout = std::fs::read_to_string(format!("specs/{}/handout.md", game.name)).unwrap();
        let mut ids = HashSet::new();
        for mistake in model(game.name).catalogue() {
            assert!(ids.insert(mistake.id), "{}", mistake.id);
            assert!(handout.contains(&format!("## {}\n", mistake.section)), "{}", mistake.id);
        }
    }
}

#[test]
fn required_cases_do_not_depend_on_a_bonus_feature_and_bonus_cases_do() {
    for game in GAMES.iter().filter(|game| !without_bonus(game.name).is_empty()) {
        for case in &load(Path::new(game.name)).unwrap().cases {
            let full = played(game.play, case);
            let depends = without_bonus(game.name).iter().any(|play| played(*play, case) != full);
            assert_eq!(depends, case.bonus, "{}: {}", game.name, case.name);
        }
    }
}

/// Stored grades depend on these scripts. A better generator is a new topic, with a new hash.
#[test]
fn a_seed_gives_the_same_scripts_in_every_release() {
    let hashes = |(name, count): (&str, usize)| {
        let hash = |topic: &&str| {
            let (mut hasher, mut rng) = (blake3::Hasher::new(), Rng::new(1));
            for setup in SETUPS.into_iter().cycle().take(count) {
                let script = model(name).generate(topic, &mut rng, setup);
                hasher.update(&script.stdin).update(b"\0");
                script.files.iter().for_each(|file| _ = hasher.update(&file.bytes));
            }
            format!("{:.8}", hasher.finalize().to_hex())
        };
        model(name).topics().iter().map(hash).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [("sokoban", 200), ("tetris", 100), ("pacman", 100), ("chess-pieces", 60), ("chess", 60)]
            .map(hashes),
        [
            "61d18d4a 3da9438f b33f7eeb 02dd9feb 9beb70b1",
            "db9ed25b 0d04f0c7 7c36e1f3 015331cf",
            "1fef8fe9 1eac21eb 51af70b5 fc4837b9 6f2c159e",
            "9658ff3b 32a87a74 8a02cde1 5a4d047e a9eca6aa 686202ec 2fd7f77e eef5b7a6",
            "c8da110f 94b2e7a0 8ac82b3f 9179e8e2 e604ea9c aa6baa19 3564edf1 63f8a1b3 771c5fb7",
        ]
    );
}

#[test]
fn the_required_groups_are_the_topics_and_catch_every_mistake() {
    for name in ["chess-pieces", "chess"] {
        let (model, suite) = (model(name), load(Path::new(name)).unwrap());
        let required = suite.cases.iter().filter(|case| !case.bonus);
        let groups = required.clone().filter_map(|case| suite.group_of(case));
        let mut groups = Vec::from_iter(groups.map(|group| group.name.as_str()));
        groups.dedup();
        assert_eq!(groups, model.topics());

        let runs = required.filter_map(|case| case.runs().first());
        let cases = runs
            .map(|run| Script { stdin: run.input.stdin.clone(), files: run.input.files.clone() });
        let cases = Vec::from_iter(cases.map(|case| (outcome(model, &case, Mistakes::NONE), case)));
        for (index, mistake) in model.catalogue().iter().enumerate() {
            for variant in model.variants(only(index)) {
                let catches = |(right, case): &(_, Script)| {
                    outcome(model, case, variant).is_some_and(|wrong| Some(wrong) != *right)
                };
                assert!(cases.iter().any(catches), "no case surely catches {}", mistake.id);
            }
        }
    }
}

#[test]
fn generated_scripts_are_fair_and_short() {
    for (name, most_lines) in [("tetris", 16), ("chess-pieces", 50), ("chess", 50)] {
        for (_, script) in SETUPS.into_iter().flat_map(|setup| scripts(model(name), setup, 300)) {
            let text = String::from_utf8_lossy(&script.stdin);
            assert!(model(name).is_fair(&script), "{text}");
            assert!((1..=most_lines).contains(&text.lines().count()), "{text}");
            let right = printed(model(name), &script, Mistakes::NONE).unwrap();
            for play in without_bonus(name) {
                assert_eq!(run_in(play, &script.stdin, &mut script.files.clone()).unwrap(), right);
            }
        }
    }
}

#[test]
fn generated_scripts_show_each_mistake_often_and_tell_any_two_apart() {
    for (name, setup, count, often) in [
        ("sokoban", Setup::Basic, 500, 4),
        ("tetris", Setup::Basic, 300, 6),
        ("chess-pieces", Setup::Basic, 300, 6),
        ("chess", Setup::Basic, 300, 6),
        ("chess", Setup::Any, 300, 6),
    ] {
        let (model, scripts) = (model(name), scripts(model(name), setup, count));
        let (right, mut known) = (Mistakes::NONE, BTreeMap::new());
        // Playing is slow, so no more scripts are played than it takes, and none twice.
        let mut differ = |one: Mistakes, other: Mistakes, times: usize| {
            let shows = |at: &usize| {
                let outcomes = [one, other].map(|set| {
                    let play = || outcome(model, &scripts[*at].1, set);
                    known.entry((set, *at)).or_insert_with(play).clone()
                });
                matches!(outcomes, [Some(one), Some(other)] if one != other)
            };
            (0..count).filter(shows).take(times).count() == times
        };
        let mut earlier = Vec::new();
        for (index, mistake) in model.catalogue().iter().enumerate() {
            // Only in Tetris does every habit leave a mistake as easy to see.
            let sets =
                if name == "tetris" { model.variants(only(index)) } else { vec![only(index)] };
            for set in &sets {
                assert!(differ(right, *set, often), "{} seldom shows", mistake.id);
                for (id, other) in &earlier {
                    assert!(differ(*other, *set, 1), "{id} looks like {}", mistake.id);
                }
            }
            earlier.extend(sets.into_iter().map(|set| (mistake.id, set)));
        }
    }
}

/// Nothing may panic or loop, and a step must fit whatever is printed.
#[test]
fn any_set_of_mistakes_can_be_played_and_drawn() {
    for model in ["chess-pieces", "chess"].map(model) {
        let (mut rng, mut steps) = (Rng::new(2), 0);
        for (_, script) in scripts(model, Setup::Any, 300) {
            let right = printed(model, &script, Mistakes::NONE).unwrap().into_bytes();
            assert_eq!(model.step(&script, &right, &right), None);
            let cut = &right[..rng.index(right.len())];
            let junk = [cut, &b"\xff\x1b[2J\xe7\x8e\x8b\t".repeat(30), b"\n\n\0"].concat();
            let mut outputs = vec![cut.to_vec(), junk];
            for size in [2, 3, 3, 12, 40] {
                let set = (0..size)
                    .fold(Mistakes::NONE, |set, _| set.with(rng.index(model.catalogue().len())));
                let variant = *rng.pick(&model.variants(set)).unwrap();
                outputs.extend(printed(model, &script, variant).map(String::into_bytes));
            }
            for step in outputs.iter().filter_map(|output| model.step(&script, &right, output)) {
                for line in [step.before, step.expected, step.actual].iter().flat_map(Panel::lines)
                {
                    assert!(width(&line) <= 36 && !line.contains(char::is_control), "{line:?}");
                }
                steps += 1;
            }
        }
        assert!(steps > 1000, "{steps}");
    }
}
