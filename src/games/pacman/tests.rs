use super::board::Square;
use super::ghosts::step_ghosts;
use super::*;
use crate::games::{Playthrough, Transcript};
use crate::rng::Rng;

fn recorded(args: &str, input: &str) -> Result<Transcript, String> {
    let args: Vec<_> = args.split_whitespace().map(str::to_owned).collect();
    Transcript::record(play, &args, input.as_bytes(), &mut Vec::new(), 1 << 20)
        .map_err(|error| error.to_string())
}

fn played(args: &str, input: &str) -> Result<String, String> {
    recorded(args, input).map(|transcript| String::from_utf8(transcript.output).unwrap())
}

/// The ghosts' steps were worked out from the keystream of `openssl enc -chacha20`.
#[test]
fn the_default_seed_always_gives_the_same_game() {
    let output = played("", "D\nW\nS\r\nA").unwrap();
    let squares: Vec<_> = output.lines().flat_map(|line| line.split(": ").nth(1)).collect();
    assert_eq!(
        squares.join(" "),
        "(0,4) (4,3) (0,1) (1,0) (4,0) (1,4) (4,4) (1,1) (2,0) (4,1) \
         Pacman cannot leave the board. \
         (1,3) (3,4) (2,1) (1,0) (4,0) (0,3) (3,3) (2,2) (1,1) (4,1)"
    );
    assert_eq!(played("--seed 0", "D\nW\nS\nA\n").unwrap(), output);
    assert_ne!(played("--seed 1", "D\nW\nS\nA\n").unwrap(), output);
}

#[test]
fn the_grid_is_drawn_only_on_request() {
    let grid = "4  P  .  .  .  .\n3  .  .  .  .  R\n2  .  .  .  .  .\n\
                1  C  .  .  .  .\n0  .  O  .  .  M\n   0  1  2  3  4\n";
    let (drawn, plain) = (played("--grid", "").unwrap(), played("", "").unwrap());
    assert_ne!(drawn, plain);
    assert_eq!(drawn.replace(grid, ""), plain);
}

#[test]
fn a_ghost_that_is_boxed_in_stays() {
    let mut squares = [(4, 4), (0, 0), (0, 1), (1, 0), (4, 0)].map(|(x, y)| Square { x, y });
    step_ghosts(&mut squares, &mut Rng::new(0), Mistakes::NONE);
    assert_eq!(squares[1], Square { x: 0, y: 0 });
}

#[test]
fn other_keys_and_arguments_are_outside_the_contract() {
    for (args, input, complaint) in [
        ("", "D\nW\nw\n", "line 3 of the input: \"w\" is not a key"),
        ("", "\n", "line 1 of the input: \"\" is not a key"),
        ("", "DD\n", "line 1 of the input: \"DD\" is not a key"),
        ("--seed", "", "`--seed` needs a whole number"),
        ("--seed -1", "", "`--seed` needs a whole number"),
        ("--fast", "", "this game takes `--seed N` and `--grid`, not `--fast`"),
    ] {
        let error = played(args, input).unwrap_err();
        assert!(error.starts_with(complaint), "{error}");
    }
}

#[test]
fn the_reference_passes_its_referee() {
    let mut keys = Rng::new(1);
    let mut catches = 0;
    for seed in 0..400 {
        let script: String =
            (0..seed % 50).map(|_| *keys.pick(&["W\n", "A\n", "S\n", "D\n"]).unwrap()).collect();
        let args = format!("--seed {seed} {}", if seed % 7 == 0 { "--grid" } else { "" });
        let Transcript { output, marks } = recorded(&args, &script).unwrap();
        let playthrough = Playthrough::new(script.as_bytes(), &output, &marks);
        assert_eq!((REFEREE.judge)(&playthrough, REFEREE.aspects), None, "seed {seed}");
        catches += usize::from(!playthrough.wanted_more);
    }
    assert!((40..360).contains(&catches), "both endings must be tried, but {catches} were catches");
}
