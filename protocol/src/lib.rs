//! The messages of the cupmachine wire, and its two codecs. It knows no game's rules.
//!
//! Bincode has no field names, so a released type never gains, loses or reorders a field, and an
//! enum only gains variants at its end. A message gains a field through [`Extended`].
//!
//! ```
//! use cupmachine_protocol::{ClientMessage, Codec, Request};
//!
//! let ping = ClientMessage { id: 1, request: Request::Ping {} };
//! assert_eq!(Codec::Json.encode(&ping), br#"{"id":1,"request":{"ping":{}}}"#);
//! ```

mod agenda;
mod class;
mod codec;
mod event;
mod extras;
mod games;
mod host;
mod lobby;
mod machine;
mod message;
mod own;
mod progress;
mod record;
mod refusal;
mod reply;
mod request;
mod room;
mod schema;
mod solitaire;
mod subprotocol;
mod table;
mod tournament;
mod watching;

pub use agenda::{Agenda, GameInProgress};
pub use class::{Class, Guess, GuideStep, Pupil};
pub use codec::{BadFrame, Codec, MAX_REQUEST_BYTES, MAX_SERVER_MESSAGE_BYTES};
pub use event::Event;
pub use extras::{Extended, ExtraFields, Extras};
pub use games::{
    BoardFacts, GameDescription, GameFacts, GameQuestion, GameState, GraphFacts, MoveEffect,
    PlannedCup, Ply, Problem, TreeNode,
};
pub use host::HostAction;
pub use lobby::{ChatLine, Presence, Rating, RatingChange, Seek, Standing, Visitor};
pub use machine::{
    BallDrawn, Balls, Choice, Cup, CupChange, CupKind, Lesson, MachineSummary, Milestone, Score,
    SeatStrength, Strength, Trainer, Weight,
};
pub use message::{ClientMessage, RequestId, ServerMessage};
pub use own::{Invitation, LastGame, Own, TableChat, invitation};
pub use progress::{Insight, Level, Opinion, Reasons, RoomLevel, TestResult};
pub use record::{Record, Summary, ending, no_lesson};
pub use refusal::{Refusal, code};
pub use reply::{MatchStarted, Reply, Welcome};
pub use request::{Enter, NewMatch, NewRoom, Request, Terms};
pub use room::{Follow, RoomInfo, RoomListing, Snapshot, topic};
pub use schema::schema;
pub use solitaire::{Advice, BestResult, proof, verdict};
pub use subprotocol::Subprotocol;
pub use table::{
    Moved, Offer, Player, SeatId, Seated, Table, TableId, TableNote, Thought, TimeControl, Turn,
    offer, player,
};
pub use tournament::{
    Elo, Entrant, Fault, NewTournament, Tournament, TournamentGame, TournamentListing,
    TournamentRules, fault, on_fault, tournament_format, tournament_state,
};
pub use watching::{
    Annotation, Comment, League, LiveGame, MoveValue, Played, ReadRecord, Series, SeriesGame,
};

/// A visitor's public number. The secret is the token.
pub type VisitorId = u64;
