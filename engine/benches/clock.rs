//! How late an agent is for its time limit, and after being cancelled: `cargo bench --bench clock`.
//!
//! Each decision is by a new agent, as on a server, and counts from before it is made.

use std::time::{Duration, Instant};

use cupmachine_engine::agents::{AgentSpec, Limits};
use cupmachine_engine::arena::random_opening;
use cupmachine_engine::{AnyGame, Random};

/// Each is allowed once, a little later in the game than the one before.
const TIMES_MS: [u64; 6] = [500, 1, 200, 5, 50, 20];
const AGENTS: [(&str, usize); 3] = [("best:time=1h", 1), ("best:time=1h", 2), ("mcts:time=1h", 1)];

fn main() {
    println!("{:<12} {:<13} threads  most late, by limit and by cancelling", "game", "agent");
    for game in ["kalah", "bohnenspiel", "reversi", "dots:5x5"] {
        let game: AnyGame = game.parse().expect("the game exists");
        for (agent, threads) in AGENTS {
            let spec: AgentSpec = agent.parse().expect("the agent exists");
            let [timed, cancelled] = [false, true].map(|cancels| {
                let lateness = |(ms, moves)| {
                    lateness(&game, &spec, moves, threads, Duration::from_millis(ms), cancels)
                };
                TIMES_MS.into_iter().zip((0..).step_by(4)).map(lateness).max().unwrap_or_default()
            });
            println!("{game:<12} {agent:<13} {threads:>7}  {timed:>9.1?} {cancelled:>9.1?}");
        }
    }
}

fn lateness(
    game: &AnyGame,
    spec: &AgentSpec,
    moves: u32,
    threads: usize,
    time: Duration,
    cancels: bool,
) -> Duration {
    let mut random = Random::seeded(moves.into());
    let played = random_opening(game, moves, &mut random);
    let limits = Limits { time: (!cancels).then_some(time), threads, ..Limits::default() };
    let (cancel, started) = (limits.cancel.clone(), Instant::now());
    std::thread::scope(|scope| {
        if cancels {
            scope.spawn(|| {
                std::thread::sleep(time);
                cancel.cancel();
            });
        }
        let mut agent = spec.build(game, limits).expect("the agent plays every game");
        agent.decide(played.position(), &mut random);
        started.elapsed().saturating_sub(time)
    })
}
