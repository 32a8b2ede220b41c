//! What the games' tests share.

use super::{Console, Mistakes, Model, Play, Script, Setup, Transcript};
use crate::model::File;
use crate::rng::Rng;

pub const SETUPS: [Setup; 2] = [Setup::Basic, Setup::Any];

/// What the reference prints in this folder, or its complaint.
pub fn run_in(
    play: Play,
    input: impl AsRef<[u8]>,
    folder: &mut Vec<File>,
) -> Result<String, String> {
    Transcript::record(play, &[], input.as_ref(), folder, 1 << 20)
        .map(|transcript| String::from_utf8(transcript.output).unwrap())
        .map_err(|error| error.to_string())
}

pub fn run(play: Play, input: impl AsRef<[u8]>) -> Result<String, String> {
    run_in(play, input, &mut Vec::new())
}

/// Scripts that take the topics in turn.
pub fn scripts(model: &dyn Model, setup: Setup, count: usize) -> Vec<(&'static str, Script)> {
    let mut rng = Rng::new(0);
    let topics = model.topics().iter().cycle().take(count);
    topics.map(|topic| (*topic, model.generate(topic, &mut rng, setup))).collect()
}

/// What a program with these mistakes prints and leaves. `None` if the model cannot say.
pub fn outcome(
    model: &dyn Model,
    script: &Script,
    mistakes: Mistakes,
) -> Option<(String, Vec<File>)> {
    let mut folder = script.files.clone();
    let play = |console: &mut Console<'_>| model.play(console, mistakes);
    let played = Transcript::record(play, &[], &script.stdin, &mut folder, 1 << 20);
    Some((String::from_utf8(played.ok()?.output).unwrap(), folder))
}

pub fn printed(model: &dyn Model, script: &Script, mistakes: Mistakes) -> Option<String> {
    Some(outcome(model, script, mistakes)?.0)
}

pub fn only(mistake: impl Into<usize>) -> Mistakes {
    Mistakes::NONE.with(mistake)
}

/// The first script that shows the mistakes, shrunk as far as it goes, and the runs that it took.
pub fn shrunk(
    model: &dyn Model,
    scripts: &[(&str, Script)],
    mistakes: Mistakes,
    setup: Setup,
) -> (Script, usize) {
    let fails = |script: &Script| {
        let right = outcome(model, script, Mistakes::NONE);
        right.is_some() && model.is_fair(script) && outcome(model, script, mistakes) != right
    };
    let shortest =
        |script: Script| model.prefixes(&script).into_iter().find(fails).unwrap_or(script);
    let mut script =
        shortest(scripts.iter().map(|each| &each.1).find(|each| fails(each)).unwrap().clone());
    let mut runs = 0;
    while let Some(smaller) =
        model.smaller(&script, setup).into_iter().inspect(|_| runs += 1).find(fails)
    {
        script = shortest(smaller);
    }
    (script, runs)
}
