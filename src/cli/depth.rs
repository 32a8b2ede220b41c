//! The flags that say how far to look into a failure.

use crate::grade::Audience;

#[derive(clap::Args)]
pub struct Flags {
    /// Do not look for the smallest failing input, the mistake's name or the line at fault
    #[arg(long)]
    no_diagnosis: bool,
    /// Do not look for the line at fault
    #[arg(long)]
    no_suspects: bool,
}

impl Flags {
    /// `None` if there is to be no diagnosis. Otherwise it is for whom suspects are looked for.
    pub fn diagnosis(&self, audience: Audience) -> Option<Audience> {
        (!self.no_diagnosis).then_some(if self.no_suspects { Audience::Nobody } else { audience })
    }

    /// The word that gives another markwell the same flags.
    pub fn word(&self) -> Option<&'static str> {
        let all = [(self.no_diagnosis, "--no-diagnosis"), (self.no_suspects, "--no-suspects")];
        all.into_iter().find(|(is_given, _)| *is_given).map(|(_, word)| word)
    }
}
