use std::time::Duration;

/// The processor time of this thread so far. It is read from `/proc`, so it is missing beyond Linux.
pub fn processor_time() -> Option<Duration> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
}
