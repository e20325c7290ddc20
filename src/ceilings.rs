//! The limits on time and memory that the searching commands share.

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
