//! Constructors, methods and fields.

use super::*;

#[test]
fn a_member_is_recognised_however_it_is_written() {
    for (wanted, text) in [
        ("A()", "class A {}"),
        ("public A()", "public class A {}"),
        ("A(int size, Color)", "class A { A(final int n, @Deprecated java.awt.Color c) {} }"),
        ("A(final java.awt.Color c) throws E", "class A { private A(Color /* red */ c) {} }"),
        ("A(int, String...)", "record A(int x, String... names) { A {} }"),
        ("public int x()", "record A(int x) {}"),
        ("void f(String[])", "class A { void f(final String... args) {} }"),
        ("void f(String... args);", "class A { void f(A this, String args[]) {} }"),
        ("int[][] f()", "class A { int[] f()[] { return null; } }"),
        ("int cells[][]", "class A { int[] row, cells[] = {}; }"),
        ("Map<K, List<V>> f(Set<? extends K>, int)", "class A { Map f(Set<Long> s, int i) {} }"),
        ("<T> T first(T[])", "class A { <E> E first(E[] all) { return all[0]; } }"),
        ("void put(Long)", "class A extends B<Long> {} class B<T> { void put(T it) {} }"),
        ("@Override public void f()", "interface A { void f(); }"),
        ("public abstract void f()", "abstract class A implements B {} interface B { void f(); }"),
        ("public static final int N", "interface A { int N = 1; }"),
        ("protected Grid grid", "class A extends B {} class B { public Grid grid; }"),
        ("void f()", "class A { private static void f() {} }"),
        ("f(int)", "class A { long f(int i) { return i; } }"),
        ("public String toString()", "class A {}"),
        ("void paint(Graphics)", "class A extends javax.swing.JPanel {}"),
        ("int x", "class A extends java.awt.Point {} class Point {}"),
        ("void run()", "abstract class A implements Runnable {}"),
    ] {
        assert_eq!(problems_in(&with_members("A", &[wanted]), text), NOTHING, "{wanted}");
    }
}

#[test]
fn a_wrong_member_is_explained() {
    // Each row has the member that is wanted, the source, and what is said about it.
    let rows = "\
        A(P, C) | class A { A(int x, int y) {} } | A has no constructor A(P, C); it has A(int, int).
        A() | class A { A(int x) {} } | A has no constructor A(); it has A(int).
        A(int) | class A extends Lost {} | A has no constructor A(int).
        A(int) | class A extends B {} class B { B(int i) {} } | A has no constructor A(int).
        A(int) | class A { void A(int i) {} } \
            | A(int) is a method; remove `void` to make it a constructor.
        public A() | class A { A() {} } | The constructor A() must be public.
        void spin() | class A { void Spin() {} } | A has no method void spin(); it has void Spin().
        void f(int) | class A { void f(int[] i) {} } \
            | A has no method void f(int); it has void f(int[]).
        void f(int) | class A<T> { void f(T t) {} } | A has no method void f(int); it has void f(T).
        void f() | class A { class B { void f() {} } } | A has no method void f().
        void f() | class A implements Cloneable { int f; } | A has no method void f().
        void f() | class A implements B {} interface B { static void f() {} } \
            | A has no method void f().
        int f() | class A { void f() {} } \
            | The method f() in A must have the return type int, not void.
        public static void f() | class A { void f() {} } \
            | The method f() in A must be public and static.
        protected int n | class A { int n; } | The field n in A must be protected.
        int n | class A { long n; } | The field n in A must have the type int, not long.
        int n | class A implements Runnable { A() { int n; } } | A has no field int n.";
    for row in rows.lines() {
        let [wanted, text, said] = Vec::from_iter(row.trim().split(" | ")).try_into().unwrap();
        assert_eq!(problems_in(&with_members("A", &[wanted]), text), [format!("A.java:1: {said}")]);
    }
}

#[test]
fn a_finding_points_at_the_line_that_the_student_can_change() {
    let classes = [with_members("Square", &["int size"])];
    let square = ("Square.java", "/** A square. */\n@Deprecated\nclass Square extends Shape {}");
    let shape = ("Shape.java", "class Shape {\n  int sides;\n  private int size;\n}");
    let said = "Shape.java:3: The field size in Shape must not be private, as Square needs it.";
    assert_eq!(problems(&classes, &[square, shape], &[]), [said]);
    let said = "Square.java:3: Square has no field int size.";
    assert_eq!(problems(&classes, &[square], &[shape]), [said]);
}

#[test]
fn text_that_is_no_member_is_refused() {
    let texts = "|grid|protected grid|void f(|void f(int,)|void f() {}|int a b|int x = 1|int 1|\
        List<int x|void f(int a b)|pubilc void f()|void f())|(int)|int x, y";
    for text in texts.split('|') {
        assert!(Member::parse(text).unwrap_err().contains("is not a Java member"), "{text}");
    }
}
