//! An entrant's worst moves, as a search sees them.

use std::collections::HashSet;

use cupmachine_client::review::{Critic, Judgement};
use cupmachine_engine::Playthrough;

use super::Terms;
use super::standings::Standing;

const MOVES_JUDGED: usize = 100;
const MISTAKES_SHOWN: usize = 3;
/// An estimate that drops by less is noise.
const SMALLEST_LOSS: f64 = 0.5;

#[derive(Debug)]
pub struct Mistake<'a> {
    pub opponent: &'a str,
    /// Counted from 1 in its game.
    pub move_number: usize,
    pub judgement: Judgement,
}

/// Looks first at the games that it did not win. A move that spoils a result is worst.
pub fn worst<'a>(standing: &Standing<'a>, critic: &Critic, terms: &Terms) -> Vec<Mistake<'a>> {
    let mut games = Vec::new();
    for meeting in &standing.meetings {
        games.extend(meeting.games.iter().flat_map(|all| &all.games).map(|game| (meeting, game)));
    }
    games.sort_by_key(|(meeting, game)| game.winner == Some(meeting.side));
    let own_turns = games.into_iter().flat_map(|(meeting, game)| {
        let played = Playthrough::replay(terms.game.clone(), game.moves.split_whitespace());
        let turns = played.map(|played| played.turns().to_vec()).unwrap_or_default();
        let seat = usize::from(game.first != meeting.side);
        let chosen = (1..).zip(turns).skip(terms.opening as usize);
        let own = chosen.filter(move |(_, turn)| turn.mover.index() == seat);
        own.map(|(number, turn)| (meeting.opponent, number, turn))
    });
    let mut seen = HashSet::new();
    let mut mistakes: Vec<Mistake> = own_turns
        .filter(|(.., turn)| seen.insert(turn.before))
        .take(MOVES_JUDGED)
        .map(|(opponent, move_number, turn)| Mistake {
            opponent,
            move_number,
            judgement: critic.judge(turn),
        })
        .filter(|mistake| mistake.loss() >= SMALLEST_LOSS)
        .collect();
    mistakes.sort_by(|left, right| {
        let spoils = |mistake: &Mistake| !mistake.judgement.mark().is_empty();
        spoils(right).cmp(&spoils(left)).then(right.loss().total_cmp(&left.loss()))
    });
    mistakes.truncate(MISTAKES_SHOWN);
    mistakes
}

impl Mistake<'_> {
    fn loss(&self) -> f64 {
        let values = || Some(self.judgement.better()?.value? - self.judgement.played()?.value?);
        values().unwrap_or(0.0)
    }
}
