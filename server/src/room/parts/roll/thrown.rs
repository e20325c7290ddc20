//! Telling a game that was thrown away from one that was simply lost.

use cupmachine_engine::solve::GameGraph;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Playthrough, Seat};

use crate::store::PupilRow;

/// Only so many of the loser's last turns are solved, each within so many positions, since the
/// room's own task does it.
const TURNS_SOLVED: usize = 4;
const MOST_POSITIONS: usize = 200;

/// The best that the loser of a game let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chance {
    ForcedWin,
    WinAtOnce,
}

pub fn chance_missed(played: &Playthrough, loser: Seat) -> Option<Chance> {
    let game = played.game();
    let given_up = (played.mover() == Some(loser)).then(|| *played.position());
    let own_turns = played.turns().iter().rev().filter(|turn| turn.mover == loser);
    let positions = given_up.into_iter().chain(own_turns.map(|turn| turn.before));
    positions.take(TURNS_SOLVED).filter_map(|position| chance_in(game, &position, loser)).max()
}

fn chance_in(game: &AnyGame, position: &AnyPosition, mover: Seat) -> Option<Chance> {
    let wins = |after: AnyPosition| game.is_over(&after) && game.margin(&after, mover) > 0;
    if game.moves(position).iter().any(|chosen| wins(game.play(position, chosen))) {
        return Some(Chance::WinAtOnce);
    }
    let value = GameGraph::solve(game, position, MOST_POSITIONS)?.value(position)?;
    (value > 0).then_some(Chance::ForcedWin)
}

/// Beginners miss forced wins too, but they convert some, and seldom overlook the last stick.
pub fn is_suspect(pupil: &PupilRow) -> bool {
    pupil.gifts >= 3 && pupil.thrown > pupil.wins
        || pupil.thrown >= 4 && pupil.thrown / 4 >= pupil.wins
}
