//! C++, in which a name or a bracket alone proves little. `/*tag*/` marks a line that the rule with
//! that tag must report, so that one compilation serves many rules.

use super::*;
use crate::lang::Construct::{self, *};
use crate::rules::OwnRule;

fn forbidding(change: impl FnOnce(&mut OwnRule)) -> Rule {
    let mut rule = OwnRule::default();
    change(&mut rule);
    Rule::Own(rule.into())
}

fn construct(construct: Construct) -> Rule {
    forbidding(|it| it.constructs.push(construct))
}

fn call(name: &str) -> Rule {
    forbidding(|it| it.calls.push(name.to_owned()))
}

fn import(name: &str) -> Rule {
    forbidding(|it| it.imports.push(name.to_owned()))
}

/// Each rule finds the lines with its tag, and has a doubt if and only if the tag ends in `?`.
#[track_caller]
fn assert_tagged(source: &str, rules: &[(&str, Rule)]) {
    let Built { files, preprocessed, .. } = &Built::new(&["-std=c++20"], &[("a.cpp", source)]);
    let code = Code {
        files,
        main: &files[0].path,
        support: &[],
        command: "",
        preprocessed,
        compiler_log: "",
    };
    let all = Vec::from_iter(rules.iter().map(|(_, rule)| rule.clone()));
    for ((tag, _), found) in rules.iter().zip(check(&all, lang::find("cpp").unwrap(), code)) {
        let mark = format!("/*{tag}*/");
        let wanted = Vec::from_iter(
            source.lines().zip(1..).filter(|it| it.0.contains(&mark)).map(|it| it.1),
        );
        let mut lines = Vec::from_iter(found.findings.iter().map(|it| it.line));
        lines.dedup();
        assert_eq!(
            (lines, found.doubt.is_some()),
            (wanted, tag.ends_with('?')),
            "{tag}: {found:#?}"
        );
    }
}

#[test]
fn what_only_looks_forbidden_costs_nothing() {
    let source = r#"#include <cassert>
        #include <iostream>
        #include <map>
        #include <string>
        using namespace std;
        using namespace std::literals;
        constexpr int LIMIT = 3;
        enum class Choice { stay, exit };
        struct Plain { int x; void (*callback)(int); };
        int main(int argc, char *argv[]) {
            map<string, map<int, long long>> seen;
            string word = "goto exit(0); a[1]"s + R"(continue)";
            [[maybe_unused]] bool exit = Choice::exit == Choice::stay;
            for (auto &[key, value] : seen) cout << key[0] << value[1];
            while (cin >> word) {
                switch (word[0]) { case 'a': try { cout << argv[0]; break; } catch (...) { break; } }
            }
            assert(argc > 0 && static_cast<unsigned>(argc) < 1'000u);
            auto twice = [&](int n) -> int { return 2 * n; };
            cout << twice(LIMIT) << std::endl;
        }"#;
    let own = [Global, Class, Recursion, If, Ternary, DoWhile].map(construct);
    let rules = syntax_rules().chain(own).chain([call("exit"), call("twice"), import("vector")]);
    assert_tagged(source, &Vec::from_iter(rules.map(|rule| ("none", rule))));
}

#[test]
fn each_rule_finds_what_it_is_about() {
    let source = r#"#include <algorithm> /*algorithm*/
        #include <array>
        #include <cassert>
        #include <cstdlib>
        #include <cstring> /*string.h*/
        #include <iostream>
        #define FOREVER while (true)
        namespace shapes {
        int made(0); /*global*/
        class Shape { /*class*/
          public:
            Shape() = default;
            virtual ~Shape() {} /*function*/
            virtual double area() const = 0;
            friend std::ostream &operator<<(std::ostream &out, const Shape &it) { return out << it.area(); } /*function*/
            static int count;
        };
        int Shape::count = 0;
        }
        template <typename T> struct Node final : shapes::Shape { /*class*/
            Node *left = nullptr;
            double area() const override { return 0; } /*function*/
            T &operator[](int) { return *new T; } /*function*/
            bool operator()() const noexcept { return true; } /*function*/
            explicit operator bool() const { return true; } /*function*/
            int height() const;
        };
        template <typename T> int Node<T>::height() const { /*function*/
            if (!left) return 0; /*return*/
            return 1 + left->height(); /*recursion*/
        }
        int compare(int n) { return n ? compare(n - 1) : 0; } /*function*/ /*recursion*/
        bool odd(int n);
        bool even(int n) { return n == 0 or odd(n - 1); } /*function*/ /*recursion*/
        bool odd(int n) { return n != 0 and even(n - 1); } /*function*/ /*recursion*/
        int main() {
            int numbers[3] = {3, 1, 2}; /*array*/
            std::array<int, 2> pair{}; /*array*/
            delete[] new char[4]; /*array*/
            for (int number : numbers) { /*loop*/
                try { if (number) break; } catch (const std::exception &) { continue; } /*break*/ /*continue*/ /*try*/
            }
            FOREVER goto end; /*loop*/ /*goto*/
        end:
            std::sort(pair.begin(), pair.end(), [](int a, int b) { /*sort*/ /*lambda*/
                if (a) return true; /*return*/
                return a < b;
            });
            assert(pair.size() == 2); /*assert*/
            if (odd(2)) std::exit(1); /*exit*/
            if (odd(4)) exit(1); /*exit*/
            return 0;
        }"#;
    let query = forbidding(|it| it.query = Some("(lambda_expression) @it".to_owned()));
    assert_tagged(
        source,
        &[
            ("array", Rule::NoArrays),
            ("function", Rule::NoFunctions),
            ("goto", Rule::NoGoto),
            ("continue", Rule::NoContinue),
            ("break", Rule::NoBreakInLoop),
            ("return", Rule::SingleReturn),
            ("exit", Rule::NoExit),
            ("global", construct(Global)),
            ("class", construct(Class)),
            ("loop", construct(Loop)),
            ("try", construct(Try)),
            ("lambda", construct(Lambda)),
            ("recursion", construct(Recursion)),
            ("sort", call("sort")),
            ("sort", call("std::sort")),
            ("assert", call("assert")),
            ("algorithm", import("algorithm")),
            ("string.h", import("string.h")),
            ("none", import("string")),
        ],
    );
    assert_tagged("int main() {\n[] {}(); /*lambda*/\n}", &[("lambda", query)]);
}

#[test]
fn what_only_types_could_settle_is_a_doubt() {
    let source = "#include <bits/stdc++.h>
        using namespace std;
        void print(int n) { cout << n; }
        void print(const vector<int> &all) { for (int n : all) print(n); }
        int max(int a, int b, int c) { return max(max(a, b), c); } /*max?*/
        void reverse(int a, int b) {}
        struct Bag {
            vector<int> items;
            int size() const { return items.size(); }
            void exit() {}
            void sort() { exit(); }
            void tidy() { sort(); }
        };
        int main() { Bag().exit(); reverse(1, 2); print(max(1, 2, 3)); auto f = ::strlen; return !f; }";
    assert_tagged(
        source,
        &[
            ("recursion?", construct(Recursion)),
            ("array?", Rule::NoArrays),
            ("reverse?", call("reverse")),
            ("strlen?", call("strlen")),
            ("algorithm?", import("algorithm")),
            ("max?", call("max")),
            ("none", call("sort")),
            ("none", Rule::NoExit),
        ],
    );
}
