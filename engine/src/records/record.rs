//! One game, checked against the rules.

use serde_json::{Map, Value, json};

use super::split_moves;
use crate::games::Reversi;
use crate::{AnyGame, Game, GameInfo, Playthrough, Seat, solitaire};

/// The ending of a game that was given a result before its end, for no stated reason.
pub(super) const ADJUDICATED: &str = "adjudicated";
/// For the end of an error's message.
pub const EXAMPLE: &str = r#"a record looks like {"game": "kalah", "moves": ["3", "6"]}"#;

/// A record whose moves are legal.
#[derive(Debug)]
#[non_exhaustive]
pub struct Record {
    /// The game itself.
    pub played: Playthrough,
    /// Its fields, with those that follow from the moves recomputed.
    pub fields: Map<String, Value>,
    /// The fields in which it was wrong.
    pub corrected: Vec<String>,
}

/// The fields of a record that follow from its moves.
pub fn facts(played: &Playthrough) -> Value {
    let movers: Vec<u8> = played.turns().iter().map(|turn| turn.mover.number()).collect();
    let mut facts = json!({
        "moves": played.move_texts(),
        "movers": movers,
        "score": played.game().score(played.position()),
        "winner": played.outcome().and_then(|outcome| outcome.winner).map(Seat::number),
    });
    if let Some(left) = solitaire::places_left(played.position()) {
        facts["left"] = json!(left);
    }
    facts
}

impl Record {
    /// Plays the moves of a JSON record. An error names the cause and the remedy.
    pub fn check(value: Value) -> Result<Record, String> {
        let Value::Object(mut fields) = value else {
            return Err(format!("not an object; {EXAMPLE}"));
        };
        let missing =
            |field: &str| format!("\"{field}\" is missing or of the wrong type; {EXAMPLE}");
        let spec = fields.get("game").and_then(Value::as_str).ok_or_else(|| missing("game"))?;
        let game = spec.parse::<AnyGame>().map_err(|error| error.to_string())?;
        let moves = fields.get("moves").and_then(|moves| typed_moves(&game, moves));
        let moves = moves.ok_or_else(|| missing("moves"))?;
        let start = match fields.remove("start").filter(|start| !start.is_null()) {
            Some(Value::String(text)) => game.parse_position(&text).map_err(|e| e.to_string())?,
            Some(_) => return Err(missing("start")),
            None => game.start(),
        };
        let mut played = Playthrough::starting_at(game, start);
        played.play_all(moves).map_err(|error| error.to_string())?;

        let counts = played.turns().iter().map(|turn| played.game().moves(&turn.before).len());
        let mut facts = facts(&played);
        facts["legal_counts"] = counts.collect();
        facts["finished"] = json!(played.outcome().is_some());
        facts["position"] = json!(played.game().position_text(played.position()));
        let mut record = Record { played, fields, corrected: Vec::new() };
        if let Some(start) = record.set_up() {
            facts["start"] = json!(start);
        }
        record.trust_result(&mut facts);
        for (field, fact) in facts.as_object().into_iter().flatten() {
            let claim = record.fields.insert(field.clone(), fact.clone());
            if field != "moves" && claim.is_some_and(|claim| claim != *fact) {
                record.corrected.push(field.clone());
            }
        }
        Ok(record)
    }

    /// Takes out of the comparison what a record may say that its last position does not.
    fn trust_result(&mut self, facts: &mut Value) {
        let is_adjudicated = self.early_ending() == Some(ADJUDICATED);
        let is_over = self.played.outcome().is_some();
        if is_adjudicated && is_over {
            self.fields.insert("ending".to_owned(), json!("played"));
        }
        // The moves cannot tell who won by a resignation or on time.
        if self.early_ending().is_some() && !is_over {
            facts["winner"] = json!(self.winner().map(Seat::number));
        }
        let is_official = self.fields.get("score") == Some(&json!(self.official_score()));
        if is_official || is_adjudicated && !is_over {
            self.fields.remove("score");
        }
    }

    /// The score as tournaments give it, where Reversi's empty squares go to the winner.
    pub(super) fn official_score(&self) -> [i32; 2] {
        let (game, position) = (self.played.game(), self.played.position());
        match game {
            AnyGame::Reversi(reversi) if game.is_over(position) => Seat::BOTH
                .map(|seat| (i32::from(reversi.size()).pow(2) + game.margin(position, seat)) / 2),
            _ => game.score(position),
        }
    }

    /// The position at which play began, if that is not the game's own start.
    pub(super) fn set_up(&self) -> Option<String> {
        let (game, start) = (self.played.game(), self.played.start());
        (*start != game.start()).then(|| game.position_text(start))
    }

    pub(super) fn moves_without_passes(&self) -> impl Iterator<Item = String> {
        let game = self.played.game();
        let is_pass = |chosen| matches!(game, AnyGame::Reversi(_)) && chosen == Reversi::PASS;
        let turns = self.played.turns().iter().filter(move |turn| !is_pass(turn.chosen));
        turns.map(|turn| game.move_text(turn.chosen))
    }

    pub(super) fn player(&self, seat: Seat) -> Option<&str> {
        self.fields.get("players")?.get(seat.index())?.as_str()
    }

    pub(super) fn winner(&self) -> Option<Seat> {
        let stated = self.fields.get("winner")?;
        Seat::BOTH.into_iter().find(|seat| *stated == seat.number())
    }

    pub(super) fn early_ending(&self) -> Option<&str> {
        self.fields.get("ending")?.as_str().filter(|ending| *ending != "played")
    }

    /// The name of whoever sat in `seat`.
    pub fn name(&self, seat: Seat) -> String {
        match self.player(seat) {
            Some(name) if self.player(seat.other()) == Some(name) => {
                format!("{name} (seat {seat})")
            }
            Some(name) => name.to_owned(),
            None => format!("seat {seat}"),
        }
    }

    /// How it came out, such as `ada won 30 to 18`.
    pub fn result(&self) -> String {
        let game = self.played.game();
        let Some(outcome) = self.played.outcome() else {
            return match (self.early_ending(), self.winner()) {
                (Some(ending), Some(winner)) => format!("{} won ({ending})", self.name(winner)),
                (Some(ending), None) => format!("no winner ({ending})"),
                (None, _) => "not finished".to_owned(),
            };
        };
        let [low, high] = [i32::min, i32::max].map(|pick| pick(outcome.score[0], outcome.score[1]));
        match outcome.winner {
            Some(_) if game.seats().len() == 1 => "solved".to_owned(),
            None if game.seats().len() == 1 => "not solved".to_owned(),
            Some(winner) if !game.has_points() => format!("{} won", self.name(winner)),
            Some(winner) => format!("{} won {high} to {low}", self.name(winner)),
            None if !game.has_points() => "drawn".to_owned(),
            None => format!("drawn at {high} each"),
        }
    }
}

/// Moves as a list of texts or numbers, or as one text.
fn typed_moves(game: &AnyGame, moves: &Value) -> Option<Vec<String>> {
    let text = |one: &Value| one.as_str().map_or_else(|| one.to_string(), str::to_owned);
    match moves {
        Value::Array(list) => Some(list.iter().map(text).collect()),
        Value::String(list) => {
            Some(split_moves(game, list).into_iter().map(str::to_owned).collect())
        }
        _ => None,
    }
}
