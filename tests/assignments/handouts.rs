//! The worked examples in the handouts are what the references print.

use std::fs;

use super::in_repository;
use crate::support::project::{Project, Run};

#[test]
fn each_input_block_gives_the_output_block_after_it() {
    // Pacman's games are random, so its handout has no such pair.
    for name in ["sokoban", "chess-pieces", "chess", "tetris"] {
        let handout =
            fs::read_to_string(in_repository(&format!("specs/{name}/handout.md"))).unwrap();
        let examples: Vec<&str> = handout.split("```input\n").skip(1).collect();
        assert!(examples.len() >= 3, "{name}");
        for example in examples {
            let (input, rest) = example.split_once("```\n```output\n").unwrap();
            let project = Project::empty();
            let run = Run::of(project.command("markwell").args(["play", name]).write_stdin(input));
            assert_eq!(run.exits(0).stdout, rest.split("```").next().unwrap(), "{name}: {input}");
        }
    }
}
