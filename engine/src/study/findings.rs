use std::collections::BTreeMap;

use super::Never;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct GameSums {
    wins: u64,
    bad_balls: u64,
    clean_runs: u64,
}

impl GameSums {
    fn of(won: bool, bad_balls: u64) -> GameSums {
        GameSums { wins: won.into(), bad_balls, clean_runs: (bad_balls == 0).into() }
    }

    fn add(&mut self, other: GameSums) {
        self.wins += other.wins;
        self.bad_balls += other.bad_balls;
        self.clean_runs += other.clean_runs;
    }
}

/// Whole numbers only, so that the order in which threads add them cannot matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    /// How many runs became perfect after each number of games.
    finished: BTreeMap<u64, u64>,
    unfinished: u64,
    games: u64,
    /// By game, from 0, over the runs that played it.
    playing: Vec<GameSums>,
    /// By game, what the runs that had just become perfect add to it and to every later one.
    retired: Vec<GameSums>,
}

impl Tally {
    pub fn new(curve_games: usize) -> Tally {
        let sums = vec![GameSums::default(); curve_games + 1];
        let finished = BTreeMap::new();
        Tally { finished, unfinished: 0, games: 0, playing: sums.clone(), retired: sums }
    }

    #[inline]
    pub fn follows(&self, game: u64) -> bool {
        game < self.playing.len() as u64
    }

    #[inline]
    pub fn note_game(&mut self, game: u64, won: bool, bad_balls: u64) {
        self.playing[game as usize].add(GameSums::of(won, bad_balls));
    }

    pub fn note_end(&mut self, games: u64, perfect: bool, bad_balls: u64) {
        self.games += games;
        if !perfect {
            self.unfinished += 1;
            return;
        }
        *self.finished.entry(games).or_default() += 1;
        if self.follows(games + 1) {
            self.retired[games as usize + 1].add(GameSums::of(true, bad_balls));
        }
    }

    pub fn merged(mut self, other: Tally) -> Tally {
        for (games, runs) in other.finished {
            *self.finished.entry(games).or_default() += runs;
        }
        self.unfinished += other.unfinished;
        self.games += other.games;
        let ours = self.playing.iter_mut().chain(&mut self.retired);
        ours.zip(other.playing.iter().chain(&other.retired))
            .for_each(|(sums, more)| sums.add(*more));
        self
    }
}

/// What a [`Study`](super::Study) found about the number of games until the machine cannot lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    tally: Tally,
    cap: u64,
    never: Option<Never>,
    has_draws: bool,
}

/// The machines after the same number of games.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRow {
    /// The game's number; 0 is before the first.
    pub game: u64,
    /// The share of machines that won this game.
    pub win_rate: Option<f64>,
    /// The mean number of bad balls left in the cups that winning play can reach.
    pub bad_balls: f64,
    /// The chance of no bad ball, if their number followed a Poisson law with that mean.
    pub poisson_none: f64,
    /// The share of machines that really have none.
    pub observed_none: f64,
}

impl Findings {
    pub(super) fn new(tally: Tally, cap: u64, never: Option<Never>, has_draws: bool) -> Findings {
        Findings { tally, cap, never, has_draws }
    }

    /// Whether a game can be drawn. The aim is not to lose, so [`GameRow::win_rate`] then counts draws too.
    pub fn has_draws(&self) -> bool {
        self.has_draws
    }

    /// Why no run can ever finish, if that is certain.
    pub fn never(&self) -> Option<Never> {
        self.never
    }

    /// The runs that could still lose at the cap.
    pub fn unfinished(&self) -> u64 {
        self.tally.unfinished
    }

    /// The games that were simulated, over all runs.
    pub fn games_played(&self) -> u64 {
        self.tally.games
    }

    /// The mean number of games, with an unfinished run counted as the cap. It grows with the cap.
    pub fn capped_mean(&self) -> f64 {
        self.mean_of(|games| games)
    }

    /// The standard error of [`Findings::capped_mean`]. `None` for a single run.
    pub fn standard_error(&self) -> Option<f64> {
        let mean = self.capped_mean();
        let variance = self.mean_of(|games| (games - mean).powi(2));
        (self.runs() > 1).then(|| (variance / (self.runs() - 1) as f64).sqrt())
    }

    /// The fewest games within which this share of the runs finished. `None` if that is past the cap.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let needed = share * self.runs() as f64;
        self.finished_by().find(|(_, runs)| *runs as f64 >= needed).map(|(games, _)| games)
    }

    /// Each number of games at which a run finished, with the share of runs that needed more.
    pub fn tail(&self) -> impl Iterator<Item = (u64, f64)> {
        let all = self.runs();
        self.finished_by().map(move |(games, runs)| (games, (all - runs) as f64 / all as f64))
    }

    /// The first games, one row each.
    pub fn by_game(&self) -> Vec<GameRow> {
        let runs = self.runs() as f64;
        let mut retired = GameSums::default();
        let rows = (0..).zip(self.tally.playing.iter().zip(&self.tally.retired));
        rows.map(|(game, (playing, just_retired))| {
            retired.add(*just_retired);
            let mut sums = retired;
            sums.add(*playing);
            let bad_balls = sums.bad_balls as f64 / runs;
            GameRow {
                game,
                win_rate: (game > 0).then(|| sums.wins as f64 / runs),
                bad_balls,
                poisson_none: (-bad_balls).exp(),
                observed_none: sums.clean_runs as f64 / runs,
            }
        })
        .collect()
    }

    fn runs(&self) -> u64 {
        self.tally.finished.values().sum::<u64>() + self.tally.unfinished
    }

    fn finished_by(&self) -> impl Iterator<Item = (u64, u64)> {
        self.tally.finished.iter().scan(0, |so_far, (games, runs)| {
            *so_far += runs;
            Some((*games, *so_far))
        })
    }

    fn mean_of(&self, measure: impl Fn(f64) -> f64) -> f64 {
        let lengths = self.tally.finished.iter().chain([(&self.cap, &self.tally.unfinished)]);
        let sum: f64 = lengths.map(|(games, runs)| measure(*games as f64) * *runs as f64).sum();
        sum / self.runs() as f64
    }
}
