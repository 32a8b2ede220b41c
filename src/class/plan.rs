//! What each result depends on. A stale result is a wrong grade, so every struct here is taken
//! apart without `..`: a new field does not compile until it has been given its place.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::fingerprint::{Digest, Fingerprint};
use crate::compare::Expected;
use crate::intake::{Submission, file_name, is_source};
use crate::judge::withhold_points;
use crate::lang::classes::Kind;
use crate::lang::{self, Requirements};
use crate::model::File;
use crate::record::Record;
use crate::suite::{
    Answer, Called, Case, Check, Checker, ClassRule, Deduction, Dialogue, Driver, Expect, Group,
    Input, Interactive, Named, OutputFile, OwnMistake, Phrase, Printed, Reference, Run, Suite,
    Template, TestSet, Tooling, Turn, UnitTest,
};
use crate::text::folded;

/// The fingerprints of a suite, by which stored results are known to hold or to be stale.
pub struct Plan<'a> {
    pub suite: &'a Suite,
    /// What every case's result depends on.
    common: Fingerprint,
    /// What is tried out once, and then holds for all the cases.
    trials: Fingerprint,
    /// There is one for each case, in the suite's order.
    pub cases: Vec<Fingerprint>,
    /// What only a diagnosis depends on.
    pub for_diagnosis: Fingerprint,
    /// This covers `common`, the cases and the points. It tells whether shards are of one suite, so it
    /// is the same on every machine.
    pub whole: Fingerprint,
}

impl<'a> Plan<'a> {
    pub fn of(suite: &'a Suite) -> Self {
        let Suite {
            name,
            reference,
            generator,
            validator,
            mistakes,
            template,
            tooling,
            takes_executables,
            groups,
            rules,
            classes,
            cases,
            // Each case has its set of tests.
            tests: _,
            // Applied to the score afresh on every run.
            late: _,
            rubric: _,
            // Applied to the pages afresh on every run.
            reveal: _,
            // No result depends on these.
            description: _,
            storage: _,
            path: _,
            solutions: _,
            handout: _,
            starter: _,
            blessed_folders: _,
            cases_folder: _,
            private: _,
            inputs: _,
            warnings: _,
        } = suite;
        let [mut common, mut for_diagnosis, mut scoring] = <[Digest; 3]>::default();
        scoring.value((name, &tooling.case_files));
        add_tooling(common.value(takes_executables), tooling);
        match reference {
            Some(Reference::BuiltIn(game)) => common.value(game.name),
            Some(Reference::Program(named)) => for_diagnosis.value(program(named)),
            None => &mut common,
        };
        // Whether a judge accepts the reference can decide who is blamed for its failure.
        if let Some(Reference::Program(named)) = reference
            && cases.iter().any(|case| case.interactive().is_some())
        {
            common.value(program(named));
        }
        let Template {
            location: _,
            comparison,
            checker,
            is_interactive,
            limits,
            by_line,
            referee,
            interpret,
            makes_calls,
            may_make_calls: _,
        } = template;
        if *makes_calls {
            for_diagnosis.value("calls");
        }
        for_diagnosis.value((comparison, limits, by_line, referee.is_some()));
        for_diagnosis.value(checker.as_ref().map(|it| (&it.args, is_interactive)));
        for tool in [generator.as_ref(), validator.as_ref(), checker.as_ref().map(|it| &it.program)]
        {
            for_diagnosis.value(tool.map(program));
        }
        for OwnMistake { id, solution, behaviour, hint } in mistakes {
            for_diagnosis.value((id, program(solution), behaviour, hint));
        }
        for Deduction { rule, points } in rules {
            common.value(rule);
            scoring.value(points);
        }
        for ClassRule { class, is_optional, points } in classes {
            common.value((class, is_optional));
            scoring.value(points);
        }
        // `requires` holds indices. While the groups stand in the order in which the cases name them,
        // those say it all, and shards of older versions still merge.
        let mut seen = HashSet::new();
        let named = cases.iter().filter_map(|case| case.group).filter(|index| seen.insert(*index));
        if !named.eq(0..groups.len()) && groups.iter().any(|group| !group.requires.is_empty()) {
            scoring.value(Vec::from_iter(groups.iter().map(|group| &group.name)));
        }
        let (mut checkers, mut sets) = Default::default();
        let fingerprint = |case| of_case(case, groups, &mut checkers, &mut sets, &mut scoring);
        let cases: Vec<Fingerprint> = cases.iter().map(fingerprint).collect();
        // A dialect is probed under the suite's limits, and the reference is put through the first
        // case of each judge.
        let mut first_with_judge = BTreeMap::new();
        for (case, fingerprint) in suite.cases.iter().zip(&cases).filter(|_| reference.is_some()) {
            if let Some(talk) = case.interactive() {
                first_with_judge.entry(&talk.judge.program.path).or_insert(fingerprint);
            }
        }
        let firsts = Vec::from_iter(first_with_judge.values());
        let insists = |it: &&Case| it.states_exit && it.starts().any(|(_, exit)| exit == Some(0));
        let insisting = Vec::from_iter(suite.cases.iter().filter(insists).map(|it| &it.name));
        // The build works out what an interface that does not compile costs.
        let interfaces = suite.classes.iter().filter(|it| it.class.kind == Some(Kind::Interface));
        let interfaces = Vec::from_iter(interfaces.map(|rule| rule.points));
        let trials = Fingerprint::of((interpret.map(|_| limits), firsts, insisting, interfaces));
        let common = common.finish();
        let whole = scoring.value((&common, &cases)).finish();
        Self { suite, common, trials, cases, for_diagnosis: for_diagnosis.finish(), whole }
    }

    /// What all of one submission's results depend on, apart from its tools.
    pub fn setting(&self, submission: &Submission, machine: &Fingerprint) -> Fingerprint {
        let Submission { path: _, is_folder, files, folder_names, notes, refusal, choices } =
            submission;
        let tooling = &self.suite.tooling;
        // A name that cases deal in shapes every case's folder, but only if a file or the code has it.
        let present = LazyCell::new(|| {
            let all = files.iter().chain(&tooling.support);
            let code = all.clone().filter(|it| is_source(it.path.as_ref())).map(File::text);
            folded(&String::from_iter(code.chain(all.map(|it| it.path.as_str().into()))))
        });
        let could_be_there = |name: &&String| {
            let name = folded(file_name(name));
            tooling.commands.is_some() || choices.is_some() || present.contains(&name)
        };
        let kept_out: Vec<&String> = tooling.case_files.iter().filter(could_be_there).collect();
        let facts = (&self.common, &self.trials, machine, is_folder, notes, refusal, kept_out);
        let handed_in = Vec::from_iter(choices.iter().flat_map(|it| it.files()).cloned());
        let mut digest = Digest::default();
        if tooling.names_languages
            && files.iter().any(|it| lang::of_any(&it.path).is_some_and(|it| !it.comes_first()))
        {
            digest.value("names its languages");
        }
        digest.value(facts).value(folder_names).files(files).files(&handed_in).finish()
    }

    /// What the reference's own results depend on, apart from its tools.
    pub fn setting_of_reference(&self, machine: &Fingerprint) -> Fingerprint {
        Fingerprint::of((&self.common, &self.cases, &self.for_diagnosis, machine))
    }

    /// Gives a record of all the cases today's value of everything that needs no run.
    pub fn reprice(&self, record: &mut Record) {
        let suite = self.suite;
        record.suite.clone_from(&suite.name);
        for (result, case) in record.cases.iter_mut().zip(&suite.cases) {
            result.group = suite.group_of(case).map(|group| group.name.clone());
            (result.max_score, result.bonus) = (case.points, case.bonus);
        }
        withhold_points(suite, record);
        // Required classes share one id, and are recorded in the suite's order.
        let mut classes = suite.classes.iter().filter(|rule| !rule.is_optional);
        for result in &mut record.rules {
            let named = suite.rules.iter().find(|each| each.rule.id() == result.id);
            let cost = named.map(|each| each.points).or_else(|| Some(classes.next()?.points));
            result.cost = cost.unwrap_or(result.cost);
        }
        if let Some((repair, mended)) = record.repair.as_mut().zip(record.mended.as_mut()) {
            self.reprice(mended);
            repair.score = mended.score();
        }
    }
}

/// The fingerprint of one of the suite's own programs. If it cannot be read, building it will say
/// so.
fn program(named: &Named) -> Option<Fingerprint> {
    let read = named.read_program().ok()?;
    Some(Digest::default().files(&read.files).finish())
}

fn add_tooling(digest: &mut Digest, tooling: &Tooling) {
    // `readable` is part of the machine, and `case_files` of a submission's setting.
    let Tooling {
        languages: _,
        // This counts only for a submission in a language that it concerns, so it is in `setting`.
        names_languages: _,
        own_languages,
        // This is the suite's `executables`.
        keeps_scripts: _,
        options,
        commands,
        usual_command,
        programs,
        test_files,
        module,
        requirements,
        support,
        stand_ins,
        readable: _,
        case_files: _,
    } = tooling;
    let languages = Vec::from_iter(tooling.intended_languages().iter().map(|language| language.id));
    for (language, commands) in own_languages {
        digest.value((language.id, language.extensions, commands));
    }
    digest.value((languages, options, commands)).files(support).files(stand_ins);
    if usual_command.is_some() || !programs.is_empty() {
        digest.value((usual_command, programs));
    }
    if !test_files.is_empty() {
        digest.value(test_files);
    }
    if let Some(module) = module {
        digest.value(("module", module));
    }
    // What the jars hold is part of the machine, and only bundles install anything.
    let Requirements { packages, jars, system: _ } = requirements;
    if !packages.is_empty() || !jars.is_empty() {
        digest.value((packages, Vec::from_iter(jars.iter().map(|jar| jar.file_name()))));
    }
}

fn of_case<'a>(
    case: &'a Case,
    groups: &[Group],
    checkers: &mut HashMap<&'a Path, Option<Fingerprint>>,
    sets: &mut HashMap<*const TestSet, Fingerprint>,
    scoring: &mut Digest,
) -> Fingerprint {
    let Case {
        name,
        location: _,
        group,
        check,
        program: own_program,
        // This follows from its commands and the suite's.
        needs_no_build: _,
        repeat,
        by_line,
        // This is part of `trials`, so that shards of older versions still merge.
        states_exit: _,
        limits,
        points,
        bonus,
        hidden,
        hint,
        generated: _,
    } = case;
    let group = group.map(|index| &groups[index]);
    let group = group.map(|Group { name, hint, requires }| ((name, requires), hint));
    scoring.value((points, bonus, group.map(|(name, _)| name)));
    let hints = (hint, group.and_then(|(_, hint)| hint.as_ref()));
    let referee = case.referee().map(|(referee, judged)| (referee.aspects, judged));
    let checker = case.checker().map(|Checker { program: named, args }| {
        let files = checkers.entry(&named.path).or_insert_with(|| program(named));
        (&*files, args, case.interactive().is_some())
    });
    let (starts, mut digest) = (case.inputs().count(), Digest::default());
    digest.value((name, starts, repeat, by_line, referee, checker, limits, hidden, hints));
    if let Some(name) = own_program {
        digest.value(("program", name));
    }
    match check {
        Check::Runs(runs) | Check::Dialect(_, runs) => {
            runs.iter().for_each(|run| add_run(&mut digest, run))
        }
        Check::Test(UnitTest { set, id, table: _ }) => {
            let set = sets.entry(Arc::as_ptr(&set.0)).or_insert_with(|| of_tests(&set.0));
            digest.value((id, &*set));
        }
        Check::Interactive(talk) => {
            let Interactive { judge: _, input, answer, exit } = &**talk;
            add_start(&mut digest, input, answer.as_ref(), 0, *exit);
        }
    }
    digest.finish()
}

/// A test's result can depend on the tests that ran before it.
fn of_tests(TestSet { driver, files, limits, environment, ids, needs }: &TestSet) -> Fingerprint {
    let mut digest = Digest::default();
    match driver {
        Driver::Framework(framework) => digest.value(framework.id),
        Driver::Command { run, resume, report } => digest.value((run, resume, report)),
    };
    digest.value((limits, environment, ids, needs)).files(files).finish()
}

fn add_run(digest: &mut Digest, Run { input, stdout, printed, called, output_files, exit }: &Run) {
    add_start(digest, input, stdout.answer(), output_files.len(), *exit);
    match stdout {
        // The checker and the referee are the same for all of a case's runs, and are added with it.
        Expect::Output(_) | Expect::Checker(..) | Expect::Referee(..) => {}
        Expect::Anything => _ = digest.value("anything"),
        Expect::Dialogue(Dialogue { turns, ends_input }) => {
            digest.value((turns.len(), ends_input));
            for Turn { whole, parts } in turns {
                add_answer(digest.value(parts.len()), whole.as_ref());
                parts.iter().for_each(|(phrase, it)| add_answer(digest.value(phrase), Some(it)));
            }
        }
    }
    if let Some(Called { call, answer }) = called.as_deref() {
        add_answer(digest.value(call), Some(answer));
    }
    let Printed { phrases, stderr } = printed;
    for Phrase { text, pattern, is_wanted, is_on_stderr } in phrases {
        add_answer(digest.value(("phrase", text, is_wanted, is_on_stderr)), Some(pattern));
    }
    if stderr.is_some() {
        add_answer(digest.value("stderr"), stderr.as_ref());
    }
    for OutputFile { name, answer } in output_files {
        add_answer(digest.value(name), answer.as_ref());
    }
}

fn add_start(
    digest: &mut Digest,
    input: &Input,
    answer: Option<&Answer>,
    output_files: usize,
    exit: Option<u8>,
) {
    let Input { args, stdin, files, command, environment } = input;
    if command.is_some() || !environment.is_empty() {
        digest.value((command, environment));
    }
    let example = answer.and_then(|it| it.example.as_ref());
    digest.value((args, output_files, example, exit)).bytes(stdin).files(files);
    add_answer(digest, answer);
}

fn add_answer(digest: &mut Digest, answer: Option<&Answer>) {
    digest.value(answer.is_some());
    let Some(Answer { comparison, file: _, expected, as_saved, example: _ }) = answer else {
        return;
    };
    digest.value((comparison, expected.is_some(), as_saved.is_some()));
    // The rest of an `Expected` follows from its text and the comparison.
    for Expected { text, .. } in expected.iter().chain(as_saved) {
        digest.bytes(text);
    }
}
