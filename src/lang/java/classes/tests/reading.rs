//! Source that is broken, huge or nonsense.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;

use super::holdings::actor;
use super::*;
use crate::seeded::seeded;

/// Meets [`strict`]. Its tokens stand apart, so that a test can damage any one.
const SOUND: &str = "package game ; \n import java . util . List ; \n \
    public abstract class Actor extends Base implements Drawable { \n protected int x , y ; \n \
    public Actor ( int x , List < String > names ) { this . x = x ; } \n \
    public void moveUp ( ) { if ( y < 4 ) { y ++ ; } } \n } \n \
    class Base { } \n interface Drawable { void draw ( ) ; } \n \
    class Ghost extends Actor { public void moveUp ( ) { super . moveUp ( ) ; } }";

fn strict() -> Class {
    Class {
        kind: Some(Kind::AbstractClass),
        extends: Some("Base".into()),
        implements: vec!["Drawable".into()],
        holds: actor().holds,
        ..with_members("game.Actor", &["Actor(int, List)", "protected int y", "void draw()"])
    }
}

fn problems_of_actor(text: &str) -> Vec<String> {
    problems(&[strict()], &[("Actor.java", text)], &[])
}

#[test]
fn lost_or_doubled_punctuation_causes_no_finding() {
    assert_eq!(problems_of_actor(SOUND), NOTHING);
    let tokens: Vec<&str> = SOUND.split(' ').collect();
    for at in (0..tokens.len()).filter(|&at| [";", ",", "(", ")", "{", "}"].contains(&tokens[at])) {
        for damage in [String::new(), tokens[at].repeat(2)] {
            let mut damaged = tokens.clone();
            damaged[at] = &damage;
            let text = damaged.join(" ");
            assert_eq!(problems_of_actor(&text), NOTHING, "{text}");
        }
    }
}

#[test]
fn a_misspelled_keyword_is_left_to_the_compiler() {
    for (word, slip) in [("abstract", "abstrct"), ("class", "Class"), ("extends", "extend")] {
        assert_eq!(problems_of_actor(&SOUND.replacen(word, slip, 1)), NOTHING, "{slip}");
    }
}

#[test]
fn what_precedes_a_syntax_error_is_still_checked() {
    let text = SOUND.replace("abstract", "").replace("y ++ ;", "y ++");
    let said = "Actor must be an abstract class; declare it as `abstract class Actor`.";
    assert_eq!(problems_of_actor(&text), [format!("Actor.java:3: {said}")]);
}

#[test]
fn a_broken_file_is_found_by_its_name_or_its_declaration() {
    assert_eq!(problems_in(&class("A"), "clas ??? {"), NOTHING);
    assert_eq!(problems_in(&class("B"), "public class B { void f( { if ("), NOTHING);
    assert_eq!(problems_in(&class("C"), "class B {"), ["There is no class C; write it in C.java."]);
}

#[test]
fn a_broken_parent_may_supply_any_member() {
    let student = [("A.java", "class A extends B {}"), ("B.java", "class B { void f( {} }")];
    assert_eq!(problems(&[with_members("A", &["void f()"])], &student, &[]), NOTHING);
}

#[test]
fn deep_nesting_is_read_without_overflow() {
    let nested = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(20_000), close.repeat(20_000))
    };
    for body in [
        format!("int n = {};", nested("(", "1", ")")),
        format!("int n = {};", nested("(a)+", "1", "")),
        format!("void g() {}", nested("{", "", "}")),
        format!("{} n;", nested("L<", "T", ">")),
        nested("class B extends A {", "", "}"),
    ] {
        let said = problems_in(&with_members("A", &["void f()"]), &format!("class A {{{body}}}"));
        assert_eq!(said.len(), 1, "{}", &body[..20]);
        assert!(said[0].starts_with("A.java:1: A has no method void f()"));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_input_panics(
        edits in prop::collection::vec((any::<Index>(), any::<Index>()), 0..6),
        noise in "(.{0,8})?",
        start in any::<Index>(),
    ) {
        static CLASS: LazyLock<Class> = LazyLock::new(strict);
        let pieces: Vec<&str> = SOUND.split(' ').chain(["", "...", "@", "\"", &noise]).collect();
        let mut tokens: Vec<&str> = SOUND.split(' ').collect();
        for (place, piece) in edits {
            *place.get_mut(&mut tokens) = pieces[piece.index(pieces.len())];
        }
        let text = tokens.join(" ");
        let mut class = CLASS.clone();
        let rest = &tokens[start.index(tokens.len())..];
        let texts = (0..rest.len().min(12)).map(|end| rest[..end].join(" ")).chain([noise.clone()]);
        class.members.extend(texts.filter_map(|text| Member::parse(&text).ok()));

        let reports = check(&[class], &files(&[("Actor.java", &text)]), &[]);
        prop_assert_eq!(reports.len(), 1);
        if let Report::Found { findings, .. } = &reports[0] {
            for finding in findings {
                prop_assert!((1..=text.lines().count()).contains(&finding.line));
                prop_assert!(!finding.message.contains('\n'));
            }
        }
    }
}
