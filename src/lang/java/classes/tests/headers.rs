//! Finding a class, and its package, kind and parents.

use super::*;

const PIECE: Files<'_> = &[("Piece.java", "public interface Piece { boolean isBlack(); }")];

fn piece(name: &str) -> Class {
    Class { kind: Some(Kind::Class), implements: vec!["Piece".into()], ..class(name) }
}

#[test]
fn a_class_is_found_wherever_it_is_declared() {
    for text in [
        "class Rook implements Piece {}",
        "class King {} final class Rook implements Cloneable, Piece {}",
        "public class All { static class Inner { static class Rook implements Piece {} } }",
        "enum Rook implements Piece { BLACK, RED }",
        "record Rook(boolean isBlack) implements Piece {}",
        "class All { void make() { class Rook implements Piece {} } }",
        "interface Slider extends Piece {} abstract class Base<T> implements Slider {}
         class Rook extends /* shared */ Base<java.util.Map<String, int[]>> {}",
    ] {
        let reports = check(&[piece("Rook")], &files(&[("src/All.java", text)]), &files(PIECE));
        let found = Report::Found { file: "src/All.java".into(), findings: vec![] };
        assert_eq!(reports, [found], "{text}");
    }
}

#[test]
fn a_missing_class_names_its_near_miss() {
    let horse = "class Horse implements Piece {}";
    for (path, text, advice) in [
        ("King.java", "class King implements Piece {}", "write it in Knight.java"),
        ("Main.java", "class Main { String s = \"class Knight {}\"; }", "write it in Knight.java"),
        ("Knight.java", "// class Knight {}", "Knight.java does not declare it"),
        ("Knight.java", horse, "if you meant class Horse in Knight.java, rename it to Knight"),
        ("Horse.java", horse, "class Horse in Horse.java, rename it to Knight and its file"),
        ("knight.java", "class knight {}", "class knight in knight.java, rename it"),
        ("All.java", "class Knihgt {}", "class Knihgt in All.java, rename it"),
        ("Knight.java.txt", "class Knight {}", "in Knight.java.txt, name that file Knight.java"),
        ("Knight.class", "", "hand in Knight.java, not the compiled Knight.class"),
    ] {
        let said = &problems(&[piece("Knight"), piece("King")], &[(path, text)], PIECE)[0];
        assert!(said.starts_with("There is no class Knight; ") && said.contains(advice), "{said}");
    }
    let said = problems_in(&class("JBlock"), "class OBlock {}");
    assert_eq!(said, ["There is no class JBlock; write it in JBlock.java."]);
}

#[test]
fn the_package_must_be_the_one_named() {
    let block = class("games.tetris.Block");
    assert_eq!(problems_in(&block, "package games . /* x */ tetris; class Block {}"), NOTHING);
    assert_eq!(
        problems_in(&block, "\nclass Block {}"),
        [
            "A.java:1: Block must be in the package games.tetris; add `package games.tetris;` as its \
          first line."
        ]
    );
    assert_eq!(
        problems_in(&block, "// Lab 6\npackage lab6;\nclass Block {}"),
        ["A.java:2: Block is in the package lab6; change that line to `package games.tetris;`."]
    );
}

#[test]
fn an_unasked_package_matters_only_beside_support_that_has_none() {
    let student = [("Rook.java", "package chess; class Rook {}")];
    assert_eq!(problems(&[class("Rook")], &student, &[]), NOTHING);
    let said = "Rook.java:1: Rook must not be in a package; remove the line `package chess;`.";
    assert_eq!(problems(&[class("Rook")], &student, PIECE), [said]);
}

#[test]
fn each_kind_accepts_only_itself() {
    let kinds = [
        (Kind::Class, "class A { abstract class B {} }"),
        (Kind::AbstractClass, "@Deprecated abstract public class A {}"),
        (Kind::Interface, "abstract interface A {}"),
    ];
    for (wanted, _) in kinds {
        for (actual, text) in kinds {
            let said = problems_in(&Class { kind: Some(wanted), ..class("A") }, text);
            assert_eq!(said.is_empty(), wanted == actual, "{wanted:?} {text}");
        }
    }
}

#[test]
fn a_parent_that_is_certainly_lacking_is_reported() {
    let ghost = Class { extends: Some("Actor".into()), ..class("Ghost") };
    for (text, advice) in [
        ("class Ghost {}", "add `extends Actor` to its declaration"),
        (
            "class Ghost<T extends Actor> implements Lost {}",
            "add `extends Actor` to its declaration",
        ),
        ("class Ghost extends Thread {}", "it extends Thread instead"),
        ("import javax.swing.*; class Ghost extends JPanel {}", "it extends JPanel instead"),
        ("class Ghost extends B {} class B extends Ghost {}", "it extends B instead"),
    ] {
        let said = problems_in(&ghost, &format!("{text} class Actor {{}}"));
        assert_eq!(said, [format!("A.java:1: Ghost must extend Actor; {advice}.")]);
    }
    assert_eq!(
        problems(&[piece("A")], &[("A.java", "class A implements Comparable<Piece> {}")], PIECE),
        ["A.java:1: A must implement Piece; add Piece to the list after `implements`."]
    );
}

#[test]
fn a_parent_that_may_come_through_an_absent_class_is_not() {
    let student = [("Rook.java", "class Rook extends Slider {}")];
    assert_eq!(problems(&[piece("Rook")], &student, PIECE), NOTHING);
    let failure = Class { extends: Some("java.lang.Exception".into()), ..class("A") };
    assert_eq!(problems_in(&failure, "class A extends java.io.IOException {}"), NOTHING);

    let student = [("Rook.java", "import java.util.*; class Rook extends Base {}")];
    let said = problems(&[piece("Rook"), class("Base")], &student, PIECE);
    assert_eq!(said, ["There is no class Base; write it in Base.java."]);
}

#[test]
fn an_import_decides_between_namesakes() {
    let said = |rook| {
        let student = [
            ("a/Base.java", "package a; public class Base {}"),
            ("b/Base.java", "package b; public class Base implements Piece {}"),
            ("Rook.java", rook),
        ];
        problems(&[piece("Rook")], &student, PIECE).len()
    };
    assert_eq!(said("import b.Base; class Rook extends Base {}"), 0);
    assert_eq!(said("import b.*; class Rook extends Base {}"), 0);
    assert_eq!(said("class Rook extends b.Base {}"), 0);
    assert_eq!(said("import a.Base; class Rook extends Base {}"), 1);
}

#[test]
fn backups_and_replaced_copies_of_support_do_not_count() {
    let student = [
        ("Old/Rook.java", "class Rook {}"),
        ("Rook (1).java", "class Rook {}"),
        ("Rook.java", "class Rook implements Piece {}"),
        ("src/Piece.java", "interface Piece { int worth(); }"),
    ];
    let rook = Class { members: vec![Member::parse("int worth()").unwrap()], ..piece("Rook") };
    let said = problems(&[rook], &student, PIECE);
    assert_eq!(said, ["Rook.java:1: Rook has no method int worth()."]);
}
