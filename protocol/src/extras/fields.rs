//! The table of extra fields. To give a message a field, add an entry here.

use super::extra_fields;
use crate::{CupKind, MoveEffect};

extra_fields! {
    /// The fields of the request that the server did not know. It acted as if they were absent.
    ignored: Vec<String> => [reply, error];

    /// Asks for the machine as it was after this lesson. Lesson 0 is before the first.
    lesson: u64 => [request.get_machine];

    /// Asks for the machine of this listed room, which needs no `hello` or `enter`.
    room: String => [request.get_machine];

    /// What the machine keeps a cup for.
    cup_kind: CupKind => [reply.body.snapshot, reply.body.machine, event.snapshot];

    /// What the move did, in the order in which it happened.
    effects: Vec<MoveEffect> => [event.moved];

    /// What each move of the game did.
    effects_by_move: Vec<Vec<MoveEffect>> => [reply.body.replay];
}
