use super::*;
use crate::games::pacman::REFEREE;
use crate::games::pacman::board::{Key, PACMAN, START};
use crate::games::{Transcript, testing};

const GAMES: usize = 40;

fn scripts() -> Vec<Script> {
    testing::scripts(&Pacman, Setup::Basic, GAMES).into_iter().map(|(_, script)| script).collect()
}

fn set(mistakes: impl IntoIterator<Item = usize>) -> Mistakes {
    mistakes.into_iter().fold(Mistakes::NONE, Mistakes::with)
}

fn with_playthrough<T>(
    (seed, script): (usize, &Script),
    mistakes: Mistakes,
    look: impl FnOnce(&Playthrough<'_>) -> T,
) -> T {
    let args = (REFEREE.args)(seed as u16);
    let play = |console: &mut Console<'_>| Pacman.play(console, mistakes);
    let Transcript { output, marks } =
        Transcript::record(play, &args, &script.stdin, &mut Vec::new(), 1 << 20).unwrap();
    look(&Playthrough::new(&script.stdin, &output, &marks))
}

fn ids(mistakes: Mistakes) -> Vec<&'static str> {
    mistakes.iter().map(|index| Mistake::CATALOGUE[index].id).collect()
}

/// Each mistake also stands in for a bug that has no name: no others may explain it.
#[test]
fn every_mistake_shows_and_no_three_others_pass_for_it() {
    let scripts = scripts();
    let triples = (0..Mistake::CATALOGUE.len())
        .flat_map(|a| (0..=a).flat_map(move |b| (0..=b).map(move |c| set([a, b, c]))));
    let triples = Vec::from_iter(triples);
    for (index, KnownMistake { id, .. }) in Mistake::CATALOGUE.iter().enumerate() {
        let mut rivals = Vec::from_iter(triples.iter().copied().filter(|each| !each.has(index)));
        let mut shown = 0;
        for script in scripts.iter().enumerate() {
            let game = with_playthrough(script, set([index]), GameLog::read);
            assert_eq!(game.contradiction(set([index])), None, "{id} in game {}", script.0);
            shown += usize::from(game.contradiction(Mistakes::NONE).is_some());
            rivals.retain(|rival| game.contradiction(*rival).is_none());
            if shown >= 3 && rivals.is_empty() {
                break;
            }
        }
        assert!(shown >= 3, "{id} shows in {shown} games");
        assert_eq!(rivals.first().copied().map(ids), None, "{id}");
    }
}

#[test]
fn with_no_mistakes_a_game_is_contradicted_when_the_referee_objects() {
    let scripts = scripts();
    for index in 0..Mistake::CATALOGUE.len() {
        for script in scripts.iter().enumerate().skip(index).take(1) {
            with_playthrough(script, set([index]), |playthrough| {
                let turn = Pacman.contradictions(playthrough).unwrap()(Mistakes::NONE);
                let feedback = (REFEREE.judge)(playthrough, REFEREE.aspects);
                assert_eq!(turn.is_some(), feedback.is_some(), "{feedback:?}");
                if let Some(rest) =
                    feedback.as_ref().and_then(|it| it.sentence.strip_prefix("On turn "))
                {
                    assert_eq!(rest.split(' ').next().unwrap().parse().ok(), turn, "{rest}");
                }
            });
        }
    }
}

#[test]
fn mistakes_work_together() {
    let (scripts, mut rng) = (scripts(), Rng::new(1));
    let all = Vec::from_iter(0..Mistake::CATALOGUE.len());
    for round in 0..60 {
        let mistakes = set((0..2 + round % 2).map(|_| *rng.pick(&all).unwrap()));
        let game = with_playthrough((round, &scripts[round % GAMES]), mistakes, GameLog::read);
        assert_eq!(game.contradiction(mistakes), None, "{:?} in game {round}", ids(mistakes));
    }
}

#[test]
fn the_groups_before_invalid_never_leave_the_board() {
    for script in scripts().chunks(Pacman.topics().len()).flat_map(|round| &round[..2]) {
        let mut square = START[PACMAN];
        for line in script.stdin.split_inclusive(|byte| *byte == b'\n') {
            square = square.step(Key::parse(line).unwrap());
            assert!(square.is_on_board());
        }
    }
}
