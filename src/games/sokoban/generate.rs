//! Games that aim at the rules. Stored grades depend on every draw here, and on their order.

use std::collections::{HashMap, VecDeque};

use super::board::{Board, CORRIDOR, Square};
use super::level::{Direction, Level};
use super::plan::Plan;
use super::rules::Rules;
use crate::games::Script;
use crate::rng::Rng;

pub const TOPICS: [&str; 5] = ["errors", "boards", "walking", "pushing", "solving"];

pub fn generate(topic: &str, rng: &mut Rng) -> Script {
    let mut game = Builder::on_any_board(rng);
    match topic {
        "errors" => return refused(game.plan, rng),
        "boards" => {}
        "walking" => game.repeat(rng, Builder::walk),
        _ => game.repeat(rng, Builder::push),
    }
    let script = game.with_goal(topic == "solving", rng).script();
    // Any blanks may separate the numbers.
    let (from, to) = match rng.between(0, 19) {
        0 => (b' ', b'\n'),
        1 => (b'\n', b' '),
        _ => return script,
    };
    Script::of(
        script.stdin.iter().map(|byte| if *byte == from { to } else { *byte }).collect::<Vec<_>>(),
    )
}

/// A first line that earns an error, most often with a game after it that must not be played.
fn refused(mut plan: Plan, rng: &mut Rng) -> Script {
    let board = &mut plan.start.board;
    if rng.between(0, 2) == 0 {
        board.pattern =
            [0, -1, -rng.between(2, 30), 4, rng.between(5, 9), rng.between(10, 99)][rng.index(6)];
    }
    while board.refusals().is_empty() || rng.between(0, 3) == 0 {
        board.rows += rng.between(0, 1);
        board.columns += rng.between(0, 1);
    }
    let mut script = plan.script();
    if rng.between(0, 3) == 0 {
        let first_line = script.stdin.split_inclusive(|byte| *byte == b'\n').next();
        script = Script::of(first_line.unwrap_or_default());
    }
    script
}

struct Builder {
    plan: Plan,
    now: Level,
    open: Vec<Square>,
}

impl Builder {
    fn on_any_board(rng: &mut Rng) -> Self {
        let mut board = Board { pattern: rng.between(1, 3), rows: 0, columns: 0 };
        let (rows, columns) = board.smallest().unwrap_or_default();
        let most = if rng.between(0, 9) == 0 { 12 } else { 4 };
        board.rows = rows + 2 * rng.between(0, most);
        board.columns =
            columns + if board.pattern == CORRIDOR { 3 } else { 2 } * rng.between(0, most);
        let open: Vec<Square> = board.open_squares().collect();
        let player = rng.index(open.len());
        let the_box = (player + 1 + rng.index(open.len() - 1)) % open.len();
        let start = Level::new(board, open[player], open[the_box], open[player]);
        Self { plan: Plan { start, moves: Vec::new() }, now: start, open }
    }

    fn repeat(&mut self, rng: &mut Rng, action: fn(&mut Self, &mut Rng)) {
        let most = if rng.between(0, 14) == 0 { 25 } else { 4 };
        (0..rng.between(1, most)).for_each(|_| action(self, rng));
    }

    fn play(&mut self, direction: Direction) -> bool {
        self.plan.moves.push(direction);
        Rules::RIGHT.step(&mut self.now, direction).is_ok()
    }

    /// An open square and the way from it to a wall, which is as often inner as outer.
    fn beside_a_wall(
        &self,
        rng: &mut Rng,
        fits: impl Fn(Square, Direction) -> bool,
    ) -> Option<(Square, Direction)> {
        let board = self.now.board;
        let (outer, inner): (Vec<_>, Vec<_>) = (self.open.iter())
            .flat_map(|square| Direction::ALL.map(|direction| (*square, direction)))
            .filter(|(square, direction)| {
                board.is_wall(direction.step_from(*square)) && fits(*square, *direction)
            })
            .partition(|(square, direction)| board.is_outer_wall(direction.step_from(*square)));
        let wants_inner = rng.between(0, 1) == 0 && !inner.is_empty();
        rng.pick(if wants_inner { &inner } else { &outer }).copied()
    }

    /// Walks to `target` round the box, if there is a way.
    fn go_to(&mut self, target: Square) -> bool {
        let mut way_on: HashMap<Square, Direction> = HashMap::new();
        let mut queue = VecDeque::from([target]);
        while let Some(square) = queue.pop_front() {
            if self.now.board.is_wall(square) || square == self.now.the_box {
                continue;
            }
            if square == self.now.player {
                while self.now.player != target {
                    self.play(way_on[&self.now.player]);
                }
                return true;
            }
            for direction in Direction::ALL {
                let next = direction.step_from(square);
                way_on.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    direction.opposite()
                });
            }
        }
        false
    }

    fn walk(&mut self, rng: &mut Rng) {
        if let Some((square, direction)) = self.beside_a_wall(rng, |_, _| true)
            && self.go_to(square)
        {
            for _ in 0..rng.between(0, 3).min(2) {
                self.play(direction);
            }
        }
        let direction = Direction::ALL[rng.index(4)];
        if direction.step_from(self.now.player) != self.now.the_box {
            self.play(direction);
        }
    }

    fn push(&mut self, rng: &mut Rng) {
        let mut direction = Direction::ALL[rng.index(4)];
        let board = self.now.board;
        let behind = |square: Square, direction: Direction| direction.opposite().step_from(square);
        if self.plan.moves.is_empty()
            && let Some((mut the_box, to_wall)) =
                self.beside_a_wall(rng, |square, to_wall| !board.is_wall(behind(square, to_wall)))
        {
            direction = to_wall;
            for _ in 0..rng.between(0, 3) {
                let back = behind(the_box, direction);
                if !board.is_wall(behind(back, direction)) {
                    the_box = back;
                }
            }
            self.now = Level { player: behind(the_box, direction), the_box, ..self.now };
            self.plan.start = self.now;
        }
        if !self.go_to(behind(self.now.the_box, direction)) {
            return self.walk(rng);
        }
        for _ in 0..rng.between(1, 5) {
            if !self.play(direction) && rng.between(0, 3) > 0 {
                break;
            }
        }
    }

    /// The goal goes where the game has been: under the box only if `may_solve`.
    fn with_goal(mut self, may_solve: bool, rng: &mut Rng) -> Plan {
        if may_solve && rng.between(0, 7) == 0 {
            self.plan.moves.clear();
        }
        let levels = self.plan.levels();
        let (last, any) = (levels[levels.len() - 1], levels[rng.index(levels.len())]);
        self.open.retain(|square| levels.iter().all(|level| level.the_box != *square));
        self.plan.start.goal = match (may_solve, rng.between(0, 3)) {
            (true, 0 | 1) => last.the_box,
            (true, _) => any.the_box,
            (false, 0) if self.open.contains(&last.player) => last.player,
            (false, 1) if self.open.contains(&any.player) => any.player,
            (false, _) => rng.pick(&self.open).copied().unwrap_or(self.plan.start.player),
        };
        self.plan
    }
}
