//! Helpers that several folders of tests share.

pub mod programs;
pub mod project;

/// Makes a test for each of the named containment levels, out of a function that takes the level.
macro_rules! at_levels {
    ($test:ident: $($level:ident),+) => {
        mod $test {
            $($crate::support::at_levels!(@ $test $level);)+
        }
    };
    (@ $test:ident full) => {
        #[test]
        #[ignore = "needs user namespaces"]
        fn full_with_namespaces() {
            super::$test("full");
        }
    };
    (@ $test:ident $level:ident) => {
        #[test]
        fn $level() {
            super::$test(stringify!($level));
        }
    };
}
pub(crate) use at_levels;
