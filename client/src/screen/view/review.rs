//! The page of a review: the board and the engine's view on the left, every move on the right.

use cupmachine_engine::Game;
use ratatui::layout::Rect;

use super::table::{BOARD_WIDTH, board_height};
use super::{Canvas, Frame, bars, board, popups, row, split_left, split_top};
use crate::review::{Judgement, value_in_words};
use crate::screen::action::Action;
use crate::screen::menus::Entry;
use crate::screen::reviewer::Reviewer;
use crate::text::{Ink, Line};

impl Reviewer {
    /// Draws the whole screen, where there is no room around the review.
    pub fn draw_alone(&mut self, canvas: &mut Canvas) {
        let Some(frame) = Frame::of(canvas) else { return };
        let place =
            format!("{}review of {}", canvas.look.symbol(" · ", " / "), self.review.played.game());
        canvas.line(
            bars::inset(frame.title),
            &Line::of("cupmachine", Ink::Strong).with(place, Ink::Plain),
        );
        draw(canvas, &frame, self);
    }
}

pub(super) fn draw(canvas: &mut Canvas, frame: &Frame, reviewer: &mut Reviewer) {
    let (left, right) = split_left(frame.body, BOARD_WIDTH.max(frame.body.width * 3 / 5));
    let picture = reviewer.review.board(reviewer.step, canvas.look);
    let (for_board, for_view) = split_top(left, board_height(&picture, left));
    let inside = canvas.panel(for_board, &reviewer.review.names.join(" against "));
    board::place(canvas, inside, &picture);
    let inside = canvas.panel(for_view, "The engine's view");
    view(canvas, inside, reviewer);
    let inside = canvas.panel(right, "Moves");
    canvas.list(inside, &entries(reviewer), reviewer.step, true);

    let (known, moves) = (reviewer.judgements.iter().flatten().count(), reviewer.judgements.len());
    let progress =
        if known < moves { format!("analysing, {known} of {moves}") } else { String::new() };
    match &mut reviewer.help {
        Some(help) => popups::sheet(canvas, frame, help),
        None => {
            canvas.ends(
                bars::inset(frame.prompt),
                &reviewer.review.result,
                &Line::of(progress, Ink::Faint),
            );
            bars::keys(canvas, frame.keys, reviewer.bindings());
        }
    }
}

fn entries(reviewer: &Reviewer) -> Vec<Entry> {
    let played = &reviewer.review.played;
    let moves = (1..).zip(played.turns().iter().zip(&reviewer.judgements)).map(
        |(step, (turn, judgement))| {
            let line = Line::of(format!("{step:>3}. "), Ink::Faint)
                .with(
                    played.game().move_text(turn.chosen),
                    [Ink::First, Ink::Second][turn.mover.index()],
                )
                .with(judgement.as_ref().map_or("", Judgement::mark), Ink::Bad);
            let value = judgement.as_ref().and_then(Judgement::played).map(value_in_words);
            Entry { line, ..Entry::new("", value.unwrap_or_default(), Action::Step(step)) }
        },
    );
    [Entry::new("     start", "", Action::Step(0))].into_iter().chain(moves).collect()
}

/// The verdict on the move just played, then every move that was open, best first.
fn view(canvas: &mut Canvas, area: Rect, reviewer: &Reviewer) {
    let game = reviewer.review.played.game();
    let Some(index) = reviewer.step.checked_sub(1) else {
        canvas.line(area, &Line::of("The game has yet to begin.", Ink::Faint));
        return;
    };
    let deed =
        Line::plain(reviewer.review.move_in_words(reviewer.review.played.turns()[index]) + ": ");
    let judgement = reviewer.judgements[index].as_ref();
    let verdict =
        judgement.map_or(Line::of("thinking...", Ink::Faint), |judgement| judgement.in_words(game));
    let used = canvas.paragraphs(area, &[Line([deed.0, verdict.0].concat())]);
    let (_, rest) = split_top(area, used + u16::from(area.height > used + 3));
    let Some(judgement) = judgement else { return };
    for (place, view) in judgement.views.iter().enumerate() {
        let is_played = view.chosen == judgement.turn.chosen;
        let (mark, ink) = if is_played {
            (canvas.look.symbol("▶", ">"), Ink::Strong)
        } else {
            (" ", Ink::Plain)
        };
        let then: Vec<String> =
            view.line.iter().skip(1).map(|next| game.move_text(*next)).collect();
        let line = Line::of(
            format!("{mark} {:<6}{:>11}  ", game.move_text(view.chosen), value_in_words(view)),
            ink,
        );
        canvas.line(row(rest, place), &line.with(then.join(" "), Ink::Faint));
    }
}
