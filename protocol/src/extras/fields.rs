//! The table of extra fields. To give a message a field, add an entry here.

use std::collections::BTreeMap;

use super::extra_fields;
use crate::{
    Annotation, Class, Comment, CupKind, Level, MoveEffect, Own, Reasons, RoomLevel, Summary,
    TableNote,
};

extra_fields! {
    /// The fields of the request that the server did not know. It acted as if they were absent.
    ignored: Vec<String> => [reply, error];

    /// The cause, more closely than `code` names it, for a client that words refusals itself.
    reason: String => [error];

    /// The values that the refusal's sentence mentions, by name.
    values: BTreeMap<String, String> => [error];

    /// The address to put in links for others, where that is not the one that the client called.
    public_url: String => [reply.body.welcome];

    /// Asks for the machine as it was after this lesson. Lesson 0 is before the first.
    lesson: u64 => [request.get_machine];

    /// Asks for the machine of this listed room, which needs no `hello` or `enter`.
    room: String => [request.get_machine];

    /// What the machine keeps a cup for.
    cup_kind: CupKind => [reply.body.snapshot, reply.body.machine, event.snapshot];

    /// The visitor's own affairs, for those who follow the topic `own`.
    own: Box<Own> => [reply.body.snapshot, event.snapshot];

    /// What else there is to say of the message's tables, for those that have anything.
    notes: Vec<TableNote> => [
        reply.body.snapshot, reply.body.seated, event.snapshot, event.seated, event.table, event.moved,
    ];

    /// The game's last clocks and its ratings, if it had either or was played on one screen.
    summary: Summary => [reply.body.game, reply.body.replay, event.finished];

    /// The name of the second person at one screen.
    guest: String => [request.sit];

    /// What the move did, in the order in which it happened.
    effects: Vec<MoveEffect> => [event.moved];

    /// What each move of the game did.
    effects_by_move: Vec<Vec<MoveEffect>> => [reply.body.replay];

    /// The machine's latest level, once it has been tested.
    level: Level => [reply.body.machine];

    /// How many of its lessons the machine has yet to practise, if any.
    unpractised: u64 => [reply.body.machine];

    /// The machine's levels through its life, oldest first.
    levels: Vec<Level> => [reply.body.history];

    /// How many lessons this visitor has given it.
    own_lessons: u64 => [reply.body.history];

    /// The levels of the listed rooms' machines or, on a leaderboard, of the game's best machines.
    machines: Vec<RoomLevel> => [reply.body.rooms, event.rooms, reply.body.leaderboard];

    /// What the mover tells the spectators.
    comment: Comment => [request.move];

    /// The views of its moves that were given while the game was played.
    annotations: Vec<Annotation> => [reply.body.replay];

    /// Whether the machine may learn from the match, if the room lets this visitor's matches teach.
    teach: bool => [request.start_match];

    /// The pause before each move of an agent or a machine, so that spectators can follow.
    pace_ms: u32 => [request.create_tournament];

    /// Lists only the games of these two entrants, by their numbers.
    between: [u32; 2] => [request.list_tournament_games];

    /// The moves that led to the position. The draw can depend on them.
    moves: Vec<String> => [request.get_choices];

    /// What lies behind each of the choices, in their order, with pattern cups.
    reasons: Vec<Reasons> => [reply.body.choices];

    /// Has the copy learn the same lessons by this rule.
    rule: String => [request.host.copy];

    /// The class, for those who follow the topic `guide` or `class`.
    class: Box<Class> => [reply.body.snapshot, event.snapshot];

    /// The round to start. If it has begun already, nothing changes.
    round: u32 => [request.host.next_round];

    /// Asks for as many trainers as a class may have, and not only the first ten.
    all_trainers: bool => [request.get_history];
}

// Every move allocates them, and glibc is much slower from 1 KiB on. Box a large field.
const _: () = assert!(size_of::<ExtraFields>() < 1000);
