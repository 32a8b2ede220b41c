//! What belongs in a parent class.

use regex::Regex;

use super::*;

const POSITION: &str = "(?i)^([xy]|row|col|position)$";
const MOVES: &str = "^(move|step)";

const ACTOR: &str = "protected int x, y; void moveUp() { y++; } void moveBy(int d) { x += d; }";

pub fn actor() -> Class {
    let holding = |what: &str, is_method, names| Holding {
        what: what.to_owned(),
        is_method,
        names: Regex::new(names).unwrap(),
    };
    let holds = vec![holding("the position", false, POSITION), holding("the moves", true, MOVES)];
    Class { holds, ..class("Actor") }
}

/// Each class's members begin on line 2.
fn family(parent: &str, pacman: &str, ghost: &str) -> Vec<String> {
    let student = [
        ("Actor.java", &*format!("abstract class Actor {{\n{parent}\n}}")),
        ("Pacman.java", &*format!("class Pacman extends Actor {{\n{pacman}\n}}")),
        ("Ghost.java", &*format!("class Ghost extends Actor {{\n{ghost}\n}}")),
    ];
    problems(&[actor()], &student, &[])
}

#[test]
fn subclasses_may_add_their_own() {
    let moves_abstractly = format!("{ACTOR} abstract void move();");
    let helps_privately = format!("{ACTOR} private void step() {{ x++; }}");
    let sound = "@Override void moveUp() { super.moveUp(); beep(); }";
    let limits = "static final int X = 4; final int y = 4;";
    for (parent, pacman, ghost) in [
        (ACTOR, "", ""),
        (ACTOR, sound, sound),
        (ACTOR, "void moveUp() { if (awake) { super.moveBy(1); } }", ""),
        (ACTOR, "void move(char key) { moveUp(); }", "void moveRandomly() { moveUp(); }"),
        (ACTOR, "void move() { moveUp(); }", "void move() { moveBy(1); }"),
        (ACTOR, "void move() { say(\"a b\"); }", "void move() { say(\"a  b\"); }"),
        (ACTOR, "void moveUp(int times) { y += times; }", "void f(int x) { int y = x; }"),
        (ACTOR, limits, limits),
        (ACTOR, "Color color; int moves;", "Color color; int moves; class Spot { int x; }"),
        (&moves_abstractly, "void move() { moveUp(); }", "void move() { moveUp(); }"),
        (&helps_privately, "private void step() { beep(); }", ""),
        ("final Point position = new Point(); void move(int dx) { position.x += dx; }", "", ""),
    ] {
        assert_eq!(family(parent, pacman, ghost), NOTHING, "{pacman}");
    }
}

#[test]
fn a_parent_must_hold_something() {
    assert_eq!(
        family("static final int X = 0; abstract void moveUp();", "", ""),
        [
            "Actor.java:1: Actor must hold the moves, but it has no such method with a body.",
            "Actor.java:1: Actor must hold the position, but it has no such field.",
        ]
    );
    assert_eq!(
        family("static int x; void moveUp() { x++; }", "", ""),
        ["Actor.java:1: Actor must hold the position, but x is static, so all objects share it."]
    );
}

#[test]
fn an_ancestor_may_hold_it_instead() {
    for text in [
        format!("class Actor extends Sprite {{}} class Sprite {{ {ACTOR} }}"),
        "class Actor extends java.awt.Point {}".to_owned(),
        "class Actor implements M { int x; } interface M { default void move() {} }".to_owned(),
    ] {
        assert_eq!(problems_in(&actor(), &text), NOTHING, "{text}");
    }
}

#[test]
fn declaring_a_held_member_again_is_found() {
    assert_eq!(
        family(ACTOR, "void moveUp() { super.y++; /* super.moveUp(); */ }", "\nprivate long x;"),
        [
            "Ghost.java:3: Ghost declares x again, which Actor has; delete it and use the \
             inherited one.",
            "Pacman.java:2: Pacman declares moveUp() again, which Actor has; delete it, or call \
             super.moveUp in it.",
        ]
    );
    assert_eq!(
        family("private int x; void moveUp() { x++; }", "private int x;", ""),
        ["Pacman.java:2: Pacman declares x again, which Actor has; delete it and make the one in \
          Actor protected."]
    );
    let text = format!(
        "class Actor {{ {ACTOR} }} class Ghost extends Actor {{}}\nclass Red extends Ghost {{ int y; }}"
    );
    assert!(problems_in(&actor(), &text)[0].starts_with("A.java:2: Red declares y again"));
}

#[test]
fn copies_in_two_subclasses_are_found() {
    let pacman = "int row;\nvoid moveDown(int n) { this.y -= n; }";
    let ghost = "private int row;\npublic void moveDown(int steps) {\n  y -= steps; // down\n}";
    let said = |file, line, other, member| {
        format!(
            "{file}.java:{line}: {file} and {other} each declare the same {member}; declare it \
             once, in Actor."
        )
    };
    assert_eq!(
        family(ACTOR, pacman, ghost),
        [
            said("Ghost", 2, "Pacman", "row"),
            said("Ghost", 3, "Pacman", "moveDown(int)"),
            said("Pacman", 2, "Ghost", "row"),
            said("Pacman", 3, "Ghost", "moveDown(int)"),
        ]
    );
}

#[test]
fn copies_within_one_branch_do_not_belong_in_the_holder() {
    let text = format!(
        "class Actor {{ {ACTOR} }} class Ghost extends Actor {{}}
         class Red extends Ghost {{ void moveTwice() {{ moveBy(2); }} }}
         class Cyan extends Ghost {{ void moveTwice() {{ moveBy(2); }} }}"
    );
    assert_eq!(problems_in(&actor(), &text), NOTHING);
}
