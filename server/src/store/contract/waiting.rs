//! Slow games and stored offers.

use super::*;

const CY: VisitorId = VisitorId(31);
const DI: VisitorId = VisitorId(32);

fn party(id: VisitorId) -> Party {
    Party { id, name: format!("visitor {id}"), rating: None }
}

fn seated(id: u64, visitors: [VisitorId; 2], due_ms: Option<u64>) -> TableRow {
    let player = |id| Player::Visitor { id, name: "name".into(), key: "k".into() };
    TableRow {
        id: TableId(id),
        setup: Arc::new(Setup { players: visitors.map(player).into(), ..Setup::default() }),
        progress: Progress { due_ms, ..Progress::default() },
    }
}

fn a_slow_game_is_found_by_its_players_and_its_date(store: &Store, room: RoomId) {
    let is_busy = || store.busy_rooms().unwrap().iter().any(|row| row.id == room);
    for due_ms in [400, 500] {
        commit(store, &[Write::SaveTable { room, table: seated(1, [CY, DI], Some(due_ms)) }]);
    }
    assert!(!is_busy());
    assert_eq!(store.rooms_awaiting(CY).unwrap()[0].id, room);
    assert_eq!(store.rooms_due(499, 9), Ok(vec![]));
    assert_eq!(store.rooms_due(500, 9), Ok(vec!["slow".into()]));

    let mut moves = MoveLog::default();
    moves.add(TableId(2), 1, [0, 0], "2");
    let table = seated(2, [DI, DI], None);
    commit(store, &[Write::SaveTable { room, table }, Write::LogMoves { room, number: 1, moves }]);
    assert!(is_busy());
    let moves_of = |visitor| {
        let tables = store.agenda(visitor, 0).unwrap().remove(0).tables;
        Vec::from_iter(tables.into_iter().map(|table| table.progress.moves))
    };
    assert_eq!(moves_of(CY), [""]);
    assert_eq!(moves_of(DI), ["", "2"]);
}

fn an_offer_is_kept_until_it_lapses_or_a_party_is_forgotten(store: &Store, room: RoomId) {
    let offer = |id, to: Option<VisitorId>, state, lapses_at_ms| InvitationRow {
        id: SeekId(id),
        from: party(CY),
        key: "k".into(),
        to: to.map(party),
        rematch_of: None,
        seat: None,
        clock: None,
        rated: true,
        state,
        lapses_at_ms: Some(lapses_at_ms),
    };
    let link = offer(u64::MAX, None, InvitationState::Open, 10);
    let taken = offer(1, None, InvitationState::Taken(TableId(1)), 20);
    let declined = offer(2, Some(DI), InvitationState::Declined, 30);
    let challenge = offer(3, Some(DI), InvitationState::Open, 40);
    let save = |row: &InvitationRow| Write::SaveInvitation { room, invitation: row.clone() };
    commit(store, &[&link, &taken, &declined, &challenge].map(save));
    let listed = |visitor, date_ms| store.agenda(visitor, date_ms).unwrap().remove(0).invitations;
    let loaded = || store.load_room(room, 1).unwrap().invitations;
    assert_eq!(loaded(), [link.clone(), declined.clone(), challenge.clone()]);
    assert_eq!(listed(CY, 10), [challenge.clone(), declined.clone()]);
    assert_eq!(listed(DI, 0), std::slice::from_ref(&challenge));
    assert_eq!(store.invitation(room, link.id, 9), Ok(Some(link.clone())));
    assert_eq!(store.invitation(room, link.id, 10), Ok(None));
    assert_eq!(store.invitation(room, taken.id, 0), Ok(Some(taken)));

    let lapsed = Write::RemoveLapsedInvitations { room, date_ms: 20 };
    commit(store, &[lapsed, Write::RemoveInvitation { room, id: declined.id }]);
    assert_eq!(loaded(), [challenge]);
    commit(store, &[Write::ForgetVisitor(DI)]);
    assert_eq!(loaded(), []);
}

pub fn keeps_the_contract(store: &Store) {
    commit(store, &[Write::AddRoom(room("slow", true))]);
    let room = store.room("slow").unwrap().unwrap().id;
    a_slow_game_is_found_by_its_players_and_its_date(store, room);
    an_offer_is_kept_until_it_lapses_or_a_party_is_forgotten(store, room);
    commit(store, &[Write::DeleteRoom(room)]);
    assert_eq!((store.agenda(CY, 0), store.rooms_due(500, 9)), (Ok(vec![]), Ok(vec![])));
}
