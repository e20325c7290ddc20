//! Verdicts, proofs and hints in words.

use cupmachine_engine::games::{Holes, Jump};
use cupmachine_engine::solitaire::{Diagonals, Pagoda, Proof, Verdict, WayBack};
use cupmachine_engine::{Move, Playthrough};

use super::views::colour_names;
use crate::picture::pegs::{grid, mark};
use crate::text::{Ink, Line, Look, counted};

pub(super) const NOTHING_TO_UNDO: &str = "There is no jump to take back.";
pub(super) const NOTHING_TO_REDO: &str = "There is no jump to play again.";

pub(super) fn switch_line(speaks: bool) -> Line {
    Line::plain(if speaks { "The coach is on." } else { "The coach is off." })
}

/// `1 peg left after 18 moves`, for a playthrough of peg solitaire.
pub(crate) fn attempt_in_words(played: &Playthrough) -> Option<String> {
    let pegs = counted(played.position().pegs()?.len() as u64, "peg");
    let jumps: Vec<Move> = played.turns().iter().map(|turn| turn.chosen).collect();
    Some(format!("{pegs} left after {}", counted(Jump::chains(&jumps).len() as u64, "move")))
}

/// The verdict on the position after `jumps` jumps, with the way back if it is lost.
pub(super) fn verdict_line(verdict: Verdict, jumps: usize) -> Line {
    let coach = Line::of("Coach: ", Ink::Faint);
    let Verdict::Lost { way_back, .. } = verdict else {
        return match verdict {
            Verdict::Won => coach.with("solved!", Ink::Good),
            Verdict::Winnable => coach.with("this can still be won.", Ink::Good),
            _ => coach.with("still thinking. Type why to ask again.", Ink::Plain),
        };
    };
    let (lost, offer) = match way_back {
        WayBack::Never => ("this start cannot be won at all.", String::new()),
        WayBack::Thinking => {
            ("this can no longer be won.", " Type back to find where it could.".into())
        }
        WayBack::After(kept) => {
            let undone = counted(jumps.saturating_sub(kept) as u64, "jump");
            ("this can no longer be won.", format!(" Type back to take back {undone}."))
        }
    };
    coach.with(lost, Ink::Bad).with(offer, Ink::Plain)
}

/// A jump to try.
pub(super) fn hint_line(hint: String) -> Line {
    Line::of("Coach: ", Ink::Faint).with("try ", Ink::Plain).with(hint, Ink::Strong)
}

/// Why no jumps lead from `pegs` to `goal`.
pub fn proof_lines(proof: Proof, pegs: Holes, goal: Holes, look: Look) -> Vec<Line> {
    match proof {
        Proof::Stuck => vec![Line::plain("No jump is left.")],
        Proof::Class(diagonals) => class_proof(diagonals, pegs, goal, look),
        Proof::Pagoda(pagoda) => pagoda_proof(&pagoda, pegs, goal, look),
        _ => vec![Line::plain("There is no short proof, but every way on has been tried.")],
    }
}

fn pagoda_proof(pagoda: &Pagoda, pegs: Holes, goal: Holes, look: Look) -> Vec<Line> {
    let mut lines =
        vec![Line::plain("No jump can raise the total of these weights under the pegs:")];
    lines.extend(grid(|hole, line| {
        let ((mark, ink), weight) = (mark(pegs, hole, look), pagoda.weight(hole));
        line.push(format!(" {mark}"), ink);
        line.push(weight.to_string(), if weight == 0 { Ink::Faint } else { Ink::Strong });
    }));
    let (has, needs) = (pagoda.value(pegs), pagoda.value(goal));
    lines.push(Line::plain(format!(
        "This pagoda's total is down to {has}, and the goal needs {needs}."
    )));
    lines
}

fn class_proof(diagonals: Diagonals, pegs: Holes, goal: Holes, look: Look) -> Vec<Line> {
    let Some((first, second)) = diagonals.colours_apart(pegs, goal) else { return Vec::new() };
    let names = colour_names(diagonals);
    let mut lines = vec![Line::plain("The goal is in another class. Colour the diagonals:")];
    lines.extend(grid(|hole, line| {
        let (mark, ink) = mark(pegs, hole, look);
        line.push(format!(" {mark}"), ink);
        line.push(names[diagonals.colour(hole)], Ink::Plain);
    }));
    let on_both = |holes: Holes| {
        let total = diagonals.counts(holes)[first] + diagonals.counts(holes)[second];
        format!("{total} ({})", if total.is_multiple_of(2) { "even" } else { "odd" })
    };
    let both = format!("{} and {}", names[first], names[second]);
    lines
        .push(Line::plain(format!("A jump leaves as many pegs on {both} together, or two fewer.")));
    lines.push(Line::plain(format!(
        "They now hold {}, and the goal needs {}.",
        on_both(pegs),
        on_both(goal)
    )));
    lines
}
