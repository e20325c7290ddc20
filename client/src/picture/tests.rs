use cupmachine_engine::{Playthrough, Random};
use cupmachine_protocol::{Balls, Cup};

use super::*;
use crate::text::Target;

fn view_of(played: &Playthrough, seat: Seat, look: Look) -> View {
    let last_move = played.turns().last().map(|turn| (turn.mover, turn.chosen));
    View { seat, last_move, show_moves: true, look }
}

#[track_caller]
fn assert_picture(spec: &str, moves: &str, seat: Seat, expected: &[&str]) {
    let played = Playthrough::replay(spec.parse().unwrap(), moves.split(' ')).unwrap();
    let lines = draw(played.game(), played.position(), view_of(&played, seat, Look::BARE));
    assert_eq!(lines.iter().map(|line| line.render(Look::BARE)).collect::<Vec<_>>(), expected);
}

#[test]
fn boards_fit_and_offer_each_legal_move_once() {
    let mut random = Random::seeded(1);
    for spec in
        ["kalah:1x1", "kalah:8x15", "bohnenspiel", "reversi", "reversi:4x4", "dots:4x6", "dots:6x4"]
    {
        for (seat, unicode) in [(Seat::First, false), (Seat::Second, true)] {
            let (mut played, look) =
                (Playthrough::new(spec.parse().unwrap()), Look { colour: false, unicode });
            while let Some(chosen) = random.pick(played.legal_moves()) {
                played.play(chosen);
                let lines = draw(played.game(), played.position(), view_of(&played, seat, look));
                assert!(lines.len() <= 14 && lines.iter().all(|line| line.width() <= 44), "{spec}");
                assert!(unicode || lines.iter().all(|line| line.render(look).is_ascii()), "{spec}");
                let targets: Vec<_> =
                    lines.iter().flat_map(|line| &line.0).filter_map(|s| s.target).collect();
                assert_eq!(targets.len(), played.legal_moves().len(), "{spec}");
                assert!(
                    played.legal_moves().iter().all(|legal| targets.contains(&Target::Move(legal)))
                );
            }
        }
    }
}

#[test]
fn your_own_pits_are_at_the_bottom() {
    let picture = [
        "   <   3   2   1",
        "+----+---+---+---+----+",
        "|    | 5 | 0*| 0 |    |",
        "|  2 +---+---+---+  0 |",
        "|    | 4 | 4 | 3 |    |",
        "+----+---+---+---+----+",
        "      [1] [2] [3]  >",
    ];
    assert_picture("kalah:3x3", "1 2", Seat::Second, &picture);
}

#[test]
fn reversi_marks_the_last_and_the_legal_moves() {
    let picture = [
        "   a  b  c  d",
        "1  + (X) +  .",
        "2  .  X  X  .",
        "3  +  X  O  .",
        "4  .  .  .  .",
        "   X Black 4  O White 1",
    ];
    assert_picture("reversi:4x4", "b1", Seat::First, &picture);
}

#[test]
fn dots_shows_owners_and_the_last_line() {
    let picture =
        ["  a   b   c", "1 +---+   +", "  | O #         O: 1 box", "2 +---+   +     X: 0 boxes"];
    assert_picture("dots:1x2", "a1-b1 a2-b2 a1-a2 b1-b2", Seat::First, &picture);
}

#[test]
fn every_move_of_a_game_from_a_file_can_be_pointed_at() {
    let graph = AnyGame::from_rules("digraph { a -> {b c} -> d }", "").unwrap();
    let specs = [
        "tictactoe",
        "connect4",
        "nim:20/20/20",
        "chomp:12x5",
        "breakthrough",
        "domineering",
        "triangle:8",
    ];
    let mut random = Random::seeded(1);
    for game in specs.map(|spec| spec.parse().unwrap()).into_iter().chain([graph]) {
        let (mut played, look) =
            (Playthrough::new(game.clone()), Look { colour: false, unicode: true });
        while let Some(chosen) = random.pick(played.legal_moves()) {
            let lines = draw(&game, played.position(), view_of(&played, Seat::First, look));
            assert!(lines.len() <= 14 && lines.iter().all(|line| line.width() <= 44), "{game}");
            let targets: Vec<_> =
                lines.iter().flat_map(|line| &line.0).filter_map(|s| s.target).collect();
            let is_in_two_steps = |(from, to, each): (u8, u8, Move)| {
                each == chosen && [from, to].iter().all(|end| targets.contains(&Target::Hole(*end)))
            };
            assert!(
                targets.contains(&Target::Move(chosen))
                    || two_step_moves(&game, played.position()).into_iter().any(is_in_two_steps),
                "{game}"
            );
            played.play(chosen);
        }
    }
}

#[test]
fn a_won_line_is_marked() {
    let picture = ["   a  b  c", "1 [X][X][X]", "2  O  O  .", "3  .  .  ."];
    assert_picture("tictactoe", "a1 a2 b1 b2 c1", Seat::First, &picture);
}

fn matchbox_of(spec: &str, position: &str, balls: &[(&str, u32)]) -> Vec<String> {
    let marked = Some(balls[0].0);
    let balls =
        balls.iter().map(|(chosen, count)| Balls { chosen: chosen.to_string(), count: *count });
    let (cup, look) = (
        Cup { position: position.into(), balls: balls.collect() },
        Look { colour: false, unicode: true },
    );
    matchbox(&spec.parse().unwrap(), &cup, marked, look)
        .unwrap()
        .iter()
        .map(|line| line.render(look))
        .collect()
}

#[test]
fn a_cup_is_its_board_with_a_count_or_an_arrow_for_each_ball() {
    assert_eq!(
        matchbox_of("tictactoe", ".../.../... X", &[("a1", 12), ("b1", 0), ("b2", 4)]),
        ["   a   b   c", "1 ▶12  0   ·", "2  ·   4   ·", "3  ·   ·   ·"]
    );
    assert_eq!(
        matchbox_of("hexapawn", "OOO/X../.XX O", &[("b1-a2", 1), ("b1-b2", 1), ("c1-c2", 0)]),
        [
            "   a   b   c   ▶b1-a2 1",
            "1  ▽   ▽   ▽    b1-b2 1",
            "      ↙↓        c1-c2 0",
            "2  ▲   ·   ·",
            "",
            "3  ·   ▲   ▲"
        ]
    );
}

#[test]
fn a_cup_is_turned_to_lie_as_the_board_did() {
    let played = Playthrough::replay("hexapawn".parse().unwrap(), ["a3-a2", "b1-a2"]).unwrap();
    let cup = |position: &str, balls: [(&str, u32); 2]| Cup {
        position: position.into(),
        balls: balls.map(|(chosen, count)| Balls { chosen: chosen.into(), count }).into(),
    };
    let stored = cup("OOO/..X/XX. O", [("a1-a2", 1), ("b1-c2", 2)]);
    let turned = |turn| as_played(played.game(), &stored, "b1-c2", &played.turns()[turn]);
    assert_eq!(
        turned(1),
        Some((cup("OOO/X../.XX O", [("b1-a2", 2), ("c1-c2", 1)]), "b1-a2".into()))
    );
    assert_eq!(turned(0), None);
}
