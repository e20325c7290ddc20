//! What `/metrics` tells Prometheus. Nothing in it names a room or a visitor.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Debug)]
pub struct Metrics {
    registry: Registry,
    pub moves: Counter,
    pub games: Counter,
    pub lessons: Counter,
    pub connections: Gauge,
    pub rooms: Gauge,
    pub room_bytes: Gauge,
    pub tables: Gauge,
    pub waiting_jobs: Gauge,
    pub throttled: Counter,
    pub resyncs: Counter,
    pub rebuilds: Counter,
    pub room_failures: Counter,
    pub commit_failures: Counter,
    pub cleanup_steps: Counter,
    pub commit_seconds: Histogram,
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Default for Metrics {
    fn default() -> Metrics {
        let mut registry = Registry::with_prefix("cupmachine");
        let all = &mut registry;
        let from_100_microseconds = Histogram::new(exponential_buckets(0.0001, 2.0, 16));
        Metrics {
            moves: add(all, "moves", "Moves stored and announced", Counter::default()),
            games: add(all, "games", "Games finished", Counter::default()),
            lessons: add(all, "lessons", "Lessons learned", Counter::default()),
            connections: add(all, "connections", "Open WebSockets", Gauge::default()),
            rooms: add(all, "rooms", "Rooms in memory", Gauge::default()),
            room_bytes: add(all, "room_bytes", "Memory that the rooms hold", Gauge::default()),
            tables: add(all, "tables", "Games in progress", Gauge::default()),
            waiting_jobs: add(
                all,
                "waiting_jobs",
                "Searches waiting for a thread",
                Gauge::default(),
            ),
            throttled: add(
                all,
                "throttled",
                "Requests slowed for being over the rate",
                Counter::default(),
            ),
            resyncs: add(
                all,
                "resyncs",
                "Snapshots sent to readers who fell behind",
                Counter::default(),
            ),
            rebuilds: add(
                all,
                "rebuilds",
                "Past machines rebuilt from the store",
                Counter::default(),
            ),
            room_failures: add(
                all,
                "room_failures",
                "Rooms reloaded after a failure",
                Counter::default(),
            ),
            commit_failures: add(
                all,
                "commit_failures",
                "Transactions that failed",
                Counter::default(),
            ),
            cleanup_steps: add(
                all,
                "cleanup_steps",
                "Short commits of a cleanup that had more to do",
                Counter::default(),
            ),
            commit_seconds: add(
                all,
                "commit_seconds",
                "Time for one transaction",
                from_100_microseconds,
            ),
            registry,
        }
    }
}

impl Metrics {
    pub fn add<M: Metric + Clone + Default>(&mut self, name: &str, help: &str) -> M {
        add(&mut self.registry, name, help, M::default())
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .expect("a string can be written to");
        text
    }
}
