use cupmachine_engine::Random;

#[derive(Debug, clap::Args)]
pub struct Seed {
    /// Make the result repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    /// The user's seed, or a fresh one that JSON can hold exactly.
    pub fn choose(&self) -> u64 {
        self.seed.unwrap_or_else(|| Random::unseeded().below(1 << 53))
    }
}

/// `--seed` where nothing is left to chance, so that a script may give it to any offline command.
#[derive(Debug, clap::Args)]
pub struct NeedlessSeed {
    #[arg(long = "seed", value_name = "N", hide = true)]
    _seed: Option<u64>,
}
