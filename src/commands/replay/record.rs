use cupmachine_engine::{AnyGame, Game, GameInfo, Playthrough, Seat, solitaire};
use serde_json::{Map, Value, json};

use crate::start::split_moves;

pub const EXAMPLE: &str = r#"a record looks like {"game": "kalah", "moves": ["3", "6"]}"#;

/// A record whose moves are legal.
#[derive(Debug)]
pub struct Record {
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
    pub fn check(value: Value) -> Result<Record, String> {
        let Value::Object(mut fields) = value else {
            return Err(format!("not an object; {EXAMPLE}"));
        };
        let missing =
            |field: &str| format!("\"{field}\" is missing or of the wrong type; {EXAMPLE}");
        let spec = fields.get("game").and_then(Value::as_str).ok_or_else(|| missing("game"))?;
        let game = spec.parse::<AnyGame>().map_err(|error| error.to_string())?;
        let moves = fields.get("moves").and_then(typed_moves).ok_or_else(|| missing("moves"))?;
        let played = Playthrough::replay(game, moves).map_err(|error| error.to_string())?;

        let counts = played.turns().iter().map(|turn| played.game().moves(&turn.before).len());
        let mut facts = facts(&played);
        facts["legal_counts"] = counts.collect();
        facts["finished"] = json!(played.outcome().is_some());
        facts["position"] = json!(played.game().position_text(played.position()));
        // The moves cannot tell who won by a resignation or on time.
        if early_ending(&fields).is_some() && played.outcome().is_none() {
            let stated = |seat: &u8| fields.get("winner").is_some_and(|winner| *winner == *seat);
            facts["winner"] = json!(Seat::BOTH.map(Seat::number).into_iter().find(stated));
        }
        let mut corrected = Vec::new();
        for (field, fact) in facts.as_object().into_iter().flatten() {
            let claim = fields.insert(field.clone(), fact.clone());
            if field != "moves" && claim.is_some_and(|claim| claim != *fact) {
                corrected.push(field.clone());
            }
        }
        Ok(Record { played, fields, corrected })
    }

    /// The name of whoever sat in `seat`.
    pub fn name(&self, seat: Seat) -> String {
        let given = |seat: Seat| self.fields.get("players")?.get(seat.index())?.as_str();
        match given(seat) {
            Some(name) if given(seat.other()) == Some(name) => format!("{name} (seat {seat})"),
            Some(name) => name.to_owned(),
            None => format!("seat {seat}"),
        }
    }

    /// How it came out, such as `ada won 30 to 18`.
    pub fn result(&self) -> String {
        let game = self.played.game();
        let Some(outcome) = self.played.outcome() else {
            let winner = Seat::BOTH.into_iter().find(|seat| self.fields["winner"] == seat.number());
            return match (early_ending(&self.fields), winner) {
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

fn early_ending(fields: &Map<String, Value>) -> Option<&str> {
    fields.get("ending")?.as_str().filter(|ending| *ending != "played")
}

/// Moves as a list of texts or numbers, or as one text.
fn typed_moves(moves: &Value) -> Option<Vec<String>> {
    let text = |one: &Value| one.as_str().map_or_else(|| one.to_string(), str::to_owned);
    match moves {
        Value::Array(list) => Some(list.iter().map(text).collect()),
        Value::String(list) => Some(split_moves(list).map(str::to_owned).collect()),
        _ => None,
    }
}
