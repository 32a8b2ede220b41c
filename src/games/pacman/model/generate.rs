//! Routes for each required group of cases.
//!
//! Stored grades depend on every draw here, and on their order.

use crate::games::pacman::board::{Key, PACMAN, START, Square};
use crate::rng::Rng;

pub const TOPICS: &[&str] = &["start", "moving", "invalid", "ghosts", "ending"];

/// Most games that leave the corner end in a catch well before this.
const LONG_GAME: usize = 40;

pub fn script(topic: &str, rng: &mut Rng) -> String {
    let mut route = Route { rng, square: START[PACMAN], keys: Vec::new() };
    match topic {
        "moving" => route.wander(LONG_GAME, 0, |_| true),
        "invalid" => route.try_every_edge(),
        "ghosts" => {
            // Ghosts that step are slow to find him in his corner.
            let refusals = route.one_of([0, 0, 3]);
            route.wander(LONG_GAME, refusals, |square| square.x <= 1 && square.y >= 3);
        }
        "ending" => {
            let refusals = route.one_of([0, 5]);
            route.wander(LONG_GAME, refusals, |_| true);
        }
        _ => route.wander(1, 0, |_| true),
    }
    route.keys.iter().map(|key| format!("{}\n", key.letter())).collect()
}

struct Route<'a> {
    rng: &'a mut Rng,
    square: Square,
    keys: Vec<Key>,
}

impl Route<'_> {
    /// Makes `moves` valid moves within `area`. At an edge, `refusals` moves in 10 follow an
    /// invalid one.
    fn wander(&mut self, moves: usize, refusals: usize, area: fn(Square) -> bool) {
        for _ in 0..moves {
            if self.one_of(std::array::from_fn::<_, 10, _>(|tenth| tenth < refusals)) {
                self.press_one(|square| !square.is_on_board());
            }
            self.press_one(|square| square.is_on_board() && area(square));
        }
    }

    /// Takes the shortest way, since he may be caught before the far edges.
    fn try_every_edge(&mut self) {
        let [near, far] = [[Key::Up, Key::Left], [Key::Down, Key::Right]]
            .map(|[one, other]| self.one_of([[one, other], [other, one]]));
        for key in near {
            let times = self.one_of([0, 1, 1, 2]);
            (0..times).for_each(|_| self.press(key));
        }
        for key in far {
            while self.square.step(key).is_on_board() {
                self.press(key);
            }
            let times = self.one_of([1, 1, 2]);
            (0..times).for_each(|_| self.press(key));
        }
        // Shows whether he really stayed.
        self.wander(3, 0, |_| true);
    }

    /// Any key that leads to such a square, if there is one.
    fn press_one(&mut self, is_wanted: impl Fn(Square) -> bool) {
        let keys = Key::ALL.into_iter().filter(|key| is_wanted(self.square.step(*key)));
        if let Some(key) = self.rng.pick(&Vec::from_iter(keys)) {
            self.press(*key);
        }
    }

    fn press(&mut self, key: Key) {
        self.keys.push(key);
        if self.square.step(key).is_on_board() {
            self.square = self.square.step(key);
        }
    }

    fn one_of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        self.rng.pick(&items).copied().unwrap_or(items[0])
    }
}
