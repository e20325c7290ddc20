//! The limits on time, memory and threads that the searching commands share.

use std::time::Duration;

use cupmachine_engine::agents::Limits;

#[derive(Debug, clap::Args)]
pub struct Ceilings {
    /// The longest that one search may take, such as 30s
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// The most memory for one search, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl Ceilings {
    pub fn limits(&self) -> Limits {
        let memory_bytes = (self.memory as usize).saturating_mul(1 << 20);
        Limits { time: self.time, memory_bytes, ..Limits::default() }
    }

    /// The limits, with `time` if the user gave none.
    pub fn limits_or(&self, time: Duration) -> Limits {
        Limits { time: self.time.or(Some(time)), ..self.limits() }
    }
}

#[derive(Debug, clap::Args)]
pub struct Threads {
    /// Threads for solving, and for best when only time bounds it [default: all cores; in arena 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn or(&self, usual: usize) -> usize {
        self.threads.map_or(usual, usize::from)
    }

    pub fn or_all(&self) -> usize {
        self.or(rayon::current_num_threads())
    }
}
