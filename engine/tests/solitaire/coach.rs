use std::time::Duration;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::{Coach, Diagonals, Proof, Verdict, WayBack};
use cupmachine_engine::{AnyGame, Game, Playthrough, Random};

use crate::support::{Exhaustive, pegs, position, wander};

const LATE: usize = 14;

/// Random jumps that the coach calls safe, until `left` pegs remain.
fn safe_opening(game: Pegs, coach: &mut Coach, left: usize, random: &mut Random) -> Playthrough {
    let mut played = Playthrough::new(AnyGame::Pegs(game));
    while position(&played).len() > left {
        played.play(random.pick(played.legal_moves()).unwrap());
        if coach.hint(&played, &Limits::default()) == Ok(None) {
            played.undo();
        }
    }
    played
}

fn agrees_with_exhaustive_search(game: Pegs, openings: u64) {
    let (mut coach, mut exhaustive, limits) =
        (Coach::new(&game), Exhaustive::new(game), Limits::default());
    let (mut random, mut verdicts) = (Random::seeded(6), [0, 0]);
    for _ in 0..openings {
        let opening = safe_opening(game, &mut coach, LATE, &mut random);
        for left in (2..=LATE).chain([LATE - 1, LATE - 2].repeat(5)) {
            let mut played = opening.clone();
            wander(&mut played, left, &mut random);
            let (pegs, verdict) = (position(&played), coach.judge(&played, &limits));
            assert_eq!(
                verdict == Verdict::Winnable,
                exhaustive.can_win(pegs),
                "{:?}",
                played.move_texts()
            );
            verdicts[usize::from(verdict == Verdict::Winnable)] += 1;
            if let Some(hint) = coach.hint(&played, &limits).unwrap() {
                assert!(
                    played.legal_moves().contains(hint)
                        && exhaustive.can_win(game.play(&pegs, hint))
                );
            }
            if let Verdict::Lost { way_back, .. } = verdict {
                let could_win = |turn: &cupmachine_engine::Turn| {
                    exhaustive.can_win(turn.before.pegs().unwrap())
                };
                assert_eq!(
                    way_back,
                    WayBack::After(played.turns().iter().rposition(could_win).unwrap())
                );
            }
        }
    }
    assert!(verdicts.iter().all(|count| *count > openings), "{verdicts:?}");
}

#[test]
fn the_table_agrees_with_exhaustive_search_on_late_positions() {
    Coach::warm_up(&Limits::default()).unwrap();
    agrees_with_exhaustive_search(Pegs::central(), 100);
}

#[test]
fn the_search_agrees_with_exhaustive_search_on_late_positions() {
    agrees_with_exhaustive_search(pegs("pegs:pyramid"), 20);
    agrees_with_exhaustive_search(pegs("pegs:empty=9"), 6);
}

fn judge(spec: &str, jumps: &str) -> Verdict {
    let played = Playthrough::replay(spec.parse().unwrap(), jumps.split_whitespace()).unwrap();
    Coach::new(&pegs(spec)).judge(&played, &Limits::default())
}

#[test]
fn each_loss_has_its_proof() {
    let class = Proof::Class(Diagonals::Rising);
    assert_eq!(
        judge("pegs:goal=1", "15-17"),
        Verdict::Lost { proof: class, way_back: WayBack::Never }
    );
    let stuck = Verdict::Lost { proof: Proof::Stuck, way_back: WayBack::After(5) };
    assert_eq!(judge("pegs", "5-17 24-10 15-17 18-16 20-18 32-24"), stuck);
    let verdict = judge("pegs:submarine", "17-5");
    assert!(matches!(
        verdict,
        Verdict::Lost { proof: Proof::Pagoda(_), way_back: WayBack::After(0) }
    ));
    assert_eq!(judge("pegs:submarine", "10-24 15-17 24-10 19-17 10-24"), Verdict::Won);
}

#[test]
fn a_coach_out_of_time_says_so_and_goes_on_when_asked_again() {
    let game = pegs("pegs:empty=4");
    let (played, mut coach) = (Playthrough::new(AnyGame::Pegs(game)), Coach::new(&game));
    let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    assert_eq!(coach.judge(&played, &no_time), Verdict::Thinking);
    let mut verdicts = std::iter::repeat_with(|| coach.judge(&played, &no_time));
    assert_eq!(verdicts.find(|verdict| *verdict != Verdict::Thinking), Some(Verdict::Winnable));
}
