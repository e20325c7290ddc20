//! Drawing the screen's state.

mod bars;
mod board;
mod canvas;
mod commentary;
mod cups;
mod lobby;
mod machine;
mod popups;
mod review;
mod table;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};

pub use board::picture_of;
pub use canvas::{Canvas, Hit, action_at};

use super::app::{App, Page};
use crate::text::Line;

const SMALLEST: (u16, u16) = (72, 20);
/// A larger terminal gets margins, so that what belongs together stays together.
const LARGEST: (u16, u16) = (132, 44);

/// The parts that every page has.
struct Frame {
    title: Rect,
    body: Rect,
    prompt: Rect,
    keys: Rect,
}

impl Frame {
    /// `None`, with a word to the user, if the terminal is too small.
    fn of(canvas: &mut Canvas) -> Option<Frame> {
        let whole = canvas.area();
        if whole.width < SMALLEST.0 || whole.height < SMALLEST.1 {
            let (width, height) = SMALLEST;
            let advice = format!(
                "This window is {}x{}. Make it at least {width}x{height}, or press q and use --plain.",
                whole.width, whole.height
            );
            canvas.paragraphs(whole, &[Line::plain(advice)]);
            return None;
        }
        let rows = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(1),
        ];
        let [title, body, prompt, keys] =
            Layout::vertical(rows).areas(centred(whole, LARGEST.0, LARGEST.1));
        Some(Frame { title, body, prompt, keys })
    }
}

impl App {
    /// Draws the whole screen, and gives the place of the caret if a line is being typed.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let mut canvas = Canvas::new(buffer, self.look);
        let caret = Frame::of(&mut canvas).and_then(|frame| self.draw_in(&mut canvas, &frame));
        self.hits = canvas.hits;
        self.visit.log.scrolled = self.visit.log.scrolled.min(canvas.rows_of_history);
        caret
    }

    fn draw_in(&mut self, canvas: &mut Canvas, frame: &Frame) -> Option<Position> {
        bars::title(canvas, frame.title, self);
        if let Some(reviewer) = &mut self.reviewer {
            review::draw(canvas, frame, reviewer);
            if reviewer.help.is_none() {
                bars::question(canvas, frame.prompt, self, "q, then y or n");
            }
            return None;
        }
        match self.page {
            Page::Lobby => lobby::draw(canvas, frame.body, self),
            Page::Table => table::draw(canvas, frame.body, self),
        }
        if self.room.outage().is_some() {
            canvas.fade(frame.body);
        }
        if let Some(sheet) = &mut self.sheet {
            popups::sheet(canvas, frame, sheet);
            return None;
        }
        let caret = bars::prompt(canvas, frame.prompt, self);
        match (&self.menu, &self.typing) {
            (Some(menu), _) => popups::menu(canvas, frame, menu),
            (None, Some(_)) => {
                bars::advice(canvas, frame.keys, &[("Enter", "done"), ("Esc", "cancel")])
            }
            (None, None) => bars::keys(canvas, frame.keys, self.bindings()),
        }
        caret
    }
}

fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The first `rows` of an area, and the rest.
fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The first `columns` of an area, and the rest.
fn split_left(area: Rect, columns: u16) -> (Rect, Rect) {
    let columns = columns.min(area.width);
    (
        Rect { width: columns, ..area },
        Rect { x: area.x + columns, width: area.width - columns, ..area },
    )
}

/// One row of an area. It is empty if the area has no such row.
fn row(area: Rect, index: usize) -> Rect {
    split_top(split_top(area, cells(index)).1, 1).0
}

fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}
