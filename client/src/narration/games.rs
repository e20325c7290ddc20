//! Tables, moves and results.

use cupmachine_engine::{Game, GameInfo, Playthrough, Seat};
use cupmachine_protocol::{
    Moved, Player, RatingChange, Record, Table, Thought, ending, no_lesson, offer, player,
};

use super::{Narrator, clock_in_words, sentence, time_in_words};
use crate::coach::attempt_in_words;
use crate::picture::{self, View};
use crate::room::CurrentTable;
use crate::text::{Ink, Line};

impl Narrator {
    /// The heading of a game: who plays, and on what terms.
    pub fn opening(&self, table: &Table) -> Line {
        let names: Vec<String> = (0..)
            .zip(&table.players)
            .map(|(seat, player)| self.name_with_rating(seat, player))
            .collect();
        let mut terms = Vec::new();
        terms.extend(table.clock.map(|clock| clock_in_words(Some(clock))));
        terms.extend(table.rated.then(|| "rated".to_owned()));
        terms.extend(table.exhibition.then(|| "exhibition".to_owned()));
        let terms =
            if terms.is_empty() { String::new() } else { format!(" ({})", terms.join(", ")) };
        let players = match &names[..] {
            [first, second] => format!("{first} against {second}"),
            _ => format!("{}, alone", names.concat()),
        };
        Line::of(format!("Game {}: {players}{terms}", table.id), Ink::Strong)
    }

    /// The board, from this narrator's side.
    pub(crate) fn board(&self, table: &CurrentTable) -> Vec<Line> {
        let Ok(position) = self.game.parse_position(&table.position) else {
            return vec![Line::plain(&table.position)];
        };
        let played = Playthrough::replay(self.game.clone(), &table.moves).ok();
        let view = View {
            seat: self.seat.and_then(Seat::from_number).unwrap_or_default(),
            last_move: played
                .and_then(|played| played.turns().last().map(|turn| (turn.mover, turn.chosen))),
            show_moves: table.is_own_turn(),
            look: self.look,
        };
        picture::draw(&self.game, &position, view)
    }

    /// A move, with the ball that the machine drew or what an agent saw.
    pub(crate) fn moved(&self, table: &Table, moved: &Moved) -> Vec<Line> {
        let mover = self.subject(moved.seat, &self.name_at(table, moved.seat));
        let mut lines = Vec::new();
        match &moved.drawn {
            Some(drawn) => lines.extend(self.ball_drawn(&mover, drawn, &moved.narration)),
            None => lines.push(Line::plain(format!("{mover} {}.", moved.narration))),
        }
        lines.extend(
            moved
                .thought
                .as_ref()
                .map(|thought| Line::of(format!("  {}", thought_in_words(thought)), Ink::Faint)),
        );
        lines
    }

    /// What has changed at a table other than by a move: offers, takebacks, and who is away.
    pub(crate) fn table_changes(&self, before: &Table, after: &Table) -> Vec<Line> {
        let mut news = Vec::new();
        for (seat, (was, is)) in (0..).zip(before.players.iter().zip(&after.players)) {
            match (was.away_ms, is.away_ms) {
                _ if Some(seat) == self.seat => {}
                (None, Some(left_ms)) => news.push(format!(
                    "{} is away, and has {} to come back.",
                    is.name,
                    time_in_words(left_ms)
                )),
                (Some(_), None) => news.push(format!("{} is back.", is.name)),
                _ => {}
            }
        }
        if after.moves.len() < before.moves.len() {
            news.push(format!("Taken back: {}.", before.moves[after.moves.len()..].join(" ")));
        } else if after.offer != before.offer {
            news.push(match &after.offer {
                Some(made) => {
                    let what = if made.kind == offer::DRAW {
                        "offered a draw"
                    } else {
                        "asked to take back a move"
                    };
                    format!("{} {what}.", self.subject(made.seat, &self.name_at(after, made.seat)))
                }
                None => "The offer is off.".to_owned(),
            });
        }
        news.into_iter().map(Line::plain).collect()
    }

    /// Who won, and how.
    pub(crate) fn result(&self, record: &Record) -> Line {
        let name = |seat: u8| {
            self.subject(seat, record.players.get(usize::from(seat)).map_or("", String::as_str))
        };
        let [high, low] =
            [record.score[0].max(record.score[1]), record.score[0].min(record.score[1])];
        let by = if self.game.has_points() && record.ending == ending::PLAYED {
            format!(", {high} to {low}")
        } else {
            String::new()
        };
        let gave_up = match record.ending.as_str() {
            ending::PLAYED | ending::AGREED | ending::STOPPED => None,
            ending::RESIGNED => Some("resigned"),
            ending::TIMEOUT => Some("ran out of time"),
            ending::ABANDONED => Some("stayed away too long"),
            ending::ILLEGAL => Some("played an illegal move"),
            _ => Some("forfeited"),
        };
        let is_aborted = record.visitors.iter().any(Option::is_some)
            && record.movers.windows(2).all(|two| two[0] == two[1]);
        let words = match (record.winner, gave_up) {
            _ if record.ending == ending::STOPPED && is_aborted => {
                "The game was aborted.".to_owned()
            }
            _ if record.ending == ending::STOPPED => "The game was stopped.".to_owned(),
            (None, Some(how)) if record.players.len() == 2 => format!("Both {how}."),
            (_, Some(how)) if record.players.len() == 1 => format!("{} {how}.", name(0)),
            (winner, None) if record.players.len() == 1 => format!(
                "{} {} it{}.",
                name(0),
                if winner.is_some() { "solved" } else { "did not solve" },
                (Playthrough::replay(self.game.clone(), &record.moves).ok())
                    .and_then(|played| attempt_in_words(&played))
                    .map_or_else(String::new, |how| format!(": {how}"))
            ),
            (Some(winner), Some(how)) => {
                format!("{} {how}. {} won.", name(winner ^ 1), name(winner))
            }
            (Some(winner), None) => format!("{} won{by}.", name(winner)),
            (None, _) if record.ending == ending::AGREED => "A draw, by agreement.".to_owned(),
            (None, _) => format!("A draw{by}."),
        };
        let ink = match (self.seat, record.winner) {
            (Some(seat), Some(winner)) if seat == winner => Ink::Good,
            (Some(_), Some(_)) => Ink::Bad,
            _ => Ink::Strong,
        };
        Line::of(words, ink)
    }

    /// A finished game on one line, with its players.
    pub fn record(&self, record: &Record) -> Line {
        let mut line =
            Line::plain(format!("Game {}, {}: ", record.id, record.players.join(" against ")));
        line.0.extend(self.result(record).0);
        line.with(
            record.lesson.map(|number| format!(" Lesson {number}.")).unwrap_or_default(),
            Ink::Faint,
        )
    }

    /// Why the machine learns nothing from a game, where a player would wonder.
    pub(crate) fn no_lesson(&self, reason: &str) -> Option<Line> {
        let why = match reason {
            no_lesson::NOT_HOST => {
                "a match teaches the machine only when the room's host orders it"
            }
            no_lesson::BUDGET => {
                "this game teaches the machine nothing: you have given all the lessons that the room allows in an hour"
            }
            no_lesson::NEVER_MOVED => {
                "the machine learns nothing from a game in which its opponent never moved"
            }
            no_lesson::UNFINISHED => "the machine learns nothing from an unfinished attempt",
            no_lesson::FROZEN => "the host has turned learning off, so the machine learns nothing",
            no_lesson::UNDONE => {
                "the host has changed the machine since this game began, so it teaches nothing"
            }
            no_lesson::BUSY => {
                "the machine has too many games to think over, and takes no more for now"
            }
            no_lesson::PENDING => "a stand-in plays the game out, and the machine learns from that",
            _ => return None,
        };
        Some(Line::of(sentence(why), Ink::Faint))
    }

    /// This narrator's new rating, and its opponent's.
    pub(crate) fn rating_change(&self, table: &Table, changes: &[RatingChange]) -> Option<Line> {
        let in_words = |seat: u8| {
            let change = changes.get(usize::from(seat))?;
            let (before, after) = (change.before.value.round(), change.after.value.round());
            Some(format!("{after} ({:+})", after - before))
        };
        let (own, other) = (self.seat?, self.seat? ^ 1);
        let name = self.subject(other, &self.name_at(table, other));
        let theirs = in_words(other).map(|rating| format!(" {name} has {rating}."));
        Some(Line::plain(format!(
            "Your rating is now {}.{}",
            in_words(own)?,
            theirs.unwrap_or_default()
        )))
    }

    fn name_at(&self, table: &Table, seat: u8) -> String {
        table.players.get(usize::from(seat)).map(|player| player.name.clone()).unwrap_or_default()
    }

    /// A player at the start of a sentence.
    fn subject(&self, seat: u8, name: &str) -> String {
        match name {
            _ if Some(seat) == self.seat => "You".to_owned(),
            player::MACHINE => "The machine".to_owned(),
            name => name.to_owned(),
        }
    }

    fn name_with_rating(&self, seat: u8, player: &Player) -> String {
        let name = match player.name.as_str() {
            _ if Some(seat) == self.seat => "you",
            player::MACHINE => "the machine",
            name => name,
        };
        player
            .rating
            .map_or_else(|| name.to_owned(), |rating| format!("{name} ({:.0})", rating.value))
    }
}

fn thought_in_words(thought: &Thought) -> String {
    let value = thought.value.map(|value| format!("value {value:+.2}, ")).unwrap_or_default();
    let line = thought.line.iter().take(8).cloned().collect::<Vec<_>>().join(" ");
    format!("{value}depth {}, {} nodes, line {line}", thought.depth, thought.nodes)
}
