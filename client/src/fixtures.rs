//! Messages for tests.

use cupmachine_protocol::*;

pub fn visitor(id: VisitorId, name: &str) -> Player {
    Player { visitor: Some(id), ..built_in(player::VISITOR, name) }
}

pub fn built_in(kind: &str, name: &str) -> Player {
    Player { kind: kind.into(), name: name.into(), visitor: None, rating: None, away_ms: None }
}

pub fn summary(games: u64, strength: f64) -> MachineSummary {
    MachineSummary {
        rule: "classic".into(),
        games,
        wins: games / 2,
        draws: 0,
        losses: games - games / 2,
        self_play: 0,
        inherited: 0,
        cup_count: 0,
        max_cups: 1000,
        full: false,
        strength: Some(Strength {
            lesson: games,
            value: strength,
            exact: true,
            scores: Vec::new(),
        }),
        seats: vec![SeatStrength { seat: 0, win_chance: strength, can_win: true }],
    }
}

pub fn cup(position: &str, balls: &[(&str, u32)]) -> Cup {
    let balls =
        balls.iter().map(|(chosen, count)| Balls { chosen: chosen.to_string(), count: *count });
    Cup { position: position.into(), balls: balls.collect() }
}

pub fn snapshot(spec: &str) -> Snapshot {
    let room = RoomInfo {
        name: spec.into(),
        game: spec.into(),
        rule: "classic".into(),
        unlisted: false,
        round: 0,
        settings: Default::default(),
    };
    Snapshot {
        room,
        host: false,
        machine: summary(0, 0.125),
        games_finished: 0,
        seats: Vec::new(),
        running_match: None,
        tables: Vec::new(),
        featured: None,
        missed: Vec::new(),
        chat: Vec::new(),
        presence: None,
        name: "ada".into(),
    }
}

pub fn empty_table() -> Table {
    Table {
        id: 7,
        version: 0,
        players: Vec::new(),
        moves: Vec::new(),
        position: String::new(),
        score: [0, 0],
        turn: None,
        clock: None,
        left_ms: [None, None],
        rated: false,
        assisted: false,
        no_lesson: None,
        offer: None,
        match_id: None,
        exhibition: false,
    }
}
