//! What another program's format says of a game, on its way to becoming a JSON record.

use serde_json::{Value, json};

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub game: String,
    /// A position, if play did not begin at the game's start.
    pub start: Option<String>,
    pub moves: Vec<String>,
    pub players: [Option<String>; 2],
    pub score: Option<[i32; 2]>,
    /// The seat that won or, with `Some(None)`, a draw.
    pub winner: Option<Option<u8>>,
    pub ending: Option<String>,
}

impl Draft {
    pub fn of(game: String) -> Draft {
        Draft { game, ..Draft::default() }
    }

    /// Notes a result such as `40-24`, `1-0` or `1/2-1/2`, and says whether the text is one.
    pub fn take_result(&mut self, text: &str) -> bool {
        let number = |text: &str| text.trim().parse::<u16>().ok().map(i32::from);
        let parts = text.split_once(['-', '–']);
        match parts.and_then(|(first, second)| Some([number(first)?, number(second)?])) {
            Some([first, second]) => {
                self.set_lead(f64::from(first - second));
                self.score = (first + second > 1).then_some([first, second]);
            }
            None if matches!(text, "1/2-1/2" | "½-½") => self.set_lead(0.0),
            None => return text == "*",
        }
        true
    }

    /// Notes who won, from the first seat's lead.
    pub fn set_lead(&mut self, lead: f64) {
        self.winner = Some((lead != 0.0).then_some(u8::from(lead < 0.0)));
    }

    pub fn into_fields(self) -> Value {
        let Draft { game, start, moves, players, score, winner, ending } = self;
        let players = players.iter().any(Option::is_some).then(|| json!(players));
        // A result may be given for a game that was not played out, with no word of why.
        let ending = ending.or(winner.map(|_| super::record::ADJUDICATED.to_owned()));
        let stated = [
            ("start", start.map(Value::from)),
            ("players", players),
            ("score", score.map(|score| json!(score))),
            ("winner", winner.map(Value::from)),
            ("ending", ending.map(Value::from)),
        ];
        let mut fields = json!({"game": game, "moves": moves});
        for (name, value) in stated.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            fields[name] = value;
        }
        fields
    }
}
