//! A buffer to draw on, which knows the terminal's look and remembers what can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::border;
use ratatui::widgets::{Block, Clear, Widget};

use super::text::{cut, in_ascii, wrap};
use super::{cells, row, split_left};
use crate::screen::action::Action;
use crate::screen::menus::Entry;
use crate::text::{Ink, Line, Look};

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// What a click within an area does.
pub type Hit = (Rect, Action);

pub fn action_at(hits: &[Hit], position: Position) -> Option<Action> {
    hits.iter().rfind(|(area, _)| area.contains(position)).map(|(_, action)| action.clone())
}

#[derive(Debug)]
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub look: Look,
    pub hits: Vec<Hit>,
    /// How far back the logs that were drawn can be scrolled.
    pub rows_of_history: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Canvas<'a> {
        Canvas { buffer, look, hits: Vec::new(), rows_of_history: 0 }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Writes a line at the top left of an area, and gives the part that it filled.
    pub fn line(&mut self, area: Rect, line: &Line) -> Rect {
        let area = area.intersection(self.area());
        let mut x = area.x;
        for span in
            cut(line, area.width.into(), self.look).0.into_iter().filter(|_| !area.is_empty())
        {
            let text = if self.look.unicode { span.text } else { in_ascii(&span.text) };
            let style = Style::reset().patch(self.style(span.ink));
            x = self.buffer.set_stringn(x, area.y, text, (area.right() - x).into(), style).0;
        }
        Rect { width: x - area.x, height: area.height.min(1), ..area }
    }

    /// Writes `right` flush right, and as much of `left` as fits before it.
    pub fn ends(&mut self, area: Rect, left: &Line, right: &Line) {
        let (before, flush) = split_left(area, area.width.saturating_sub(cells(right.width())));
        self.line(flush, right);
        self.line(Rect { width: before.width.saturating_sub(flush.width.min(1)), ..before }, left);
    }

    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'l Line>) {
        for (index, line) in lines.into_iter().enumerate().take(area.height.into()) {
            self.line(row(area, index), line);
        }
    }

    /// Writes wrapped lines, and gives the number of rows that they need.
    pub fn paragraphs(&mut self, area: Rect, lines: &[Line]) -> u16 {
        let rows: Vec<Line> =
            lines.iter().flat_map(|line| wrap(line, area.width.into(), 0)).collect();
        self.lines(area, &rows);
        cells(rows.len())
    }

    /// Draws an empty frame with a title, and gives the room inside it.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        if area.height < 2 {
            return Rect { height: 0, ..area };
        }
        self.clear(area);
        let border = self.look.symbol(border::ROUNDED, ASCII_BORDER);
        Block::bordered()
            .border_set(border)
            .border_style(self.style(Ink::Faint))
            .render(area, self.buffer);
        if !title.is_empty() {
            self.line(area.inner(Margin::new(1, 0)), &Line::of(format!(" {title} "), Ink::Strong));
        }
        area.inner(Margin::new(2, 1))
    }

    /// Draws entries, scrolled so that the one at `place` shows. With `has_cursor` it is marked.
    pub fn list(&mut self, area: Rect, entries: &[Entry], place: usize, has_cursor: bool) {
        let (place, height) =
            (place.min(entries.len().saturating_sub(1)), usize::from(area.height));
        let first = place.saturating_sub(height / 2).min(entries.len().saturating_sub(height));
        for (index, entry) in entries.iter().enumerate().skip(first).take(height) {
            let area = row(area, index - first);
            self.ends(area, &entry.line, &entry.aside);
            // Into the margins, where the panel has room to spare.
            let wide = Rect { x: area.x.saturating_sub(1), width: area.width + 2, ..area };
            self.hits.extend(entry.action.clone().map(|action| (wide, action)));
            if has_cursor && index == place && (entry.action.is_some() || entries.len() > 1) {
                self.line(Rect { width: 1, ..wide }, &Line::plain(self.look.symbol("▸", ">")));
                self.restyle(wide, Ink::Plain, Modifier::REVERSED);
            }
        }
        if first + height < entries.len() {
            let (_, corner) = split_left(
                Rect { y: area.bottom(), height: 1, ..area },
                area.width.saturating_sub(8),
            );
            self.line(corner, &Line::of(self.look.symbol(" ↓ more ", " v more "), Ink::Faint));
        }
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    pub fn clear(&mut self, area: Rect) {
        self.widget(area, Clear);
    }

    /// Gives an area one ink and one effect, whatever it had.
    pub fn restyle(&mut self, area: Rect, ink: Ink, effect: Modifier) {
        self.buffer.set_style(area, Style::reset().patch(self.style(ink)).add_modifier(effect));
    }

    /// Drains an area of colour and emphasis.
    pub fn fade(&mut self, area: Rect) {
        self.restyle(area, Ink::Faint, Modifier::empty());
    }

    pub fn style(&self, ink: Ink) -> Style {
        match ink.code() {
            Some(1) => Style::new().add_modifier(Modifier::BOLD),
            Some(2) => Style::new().add_modifier(Modifier::DIM),
            Some(code @ 30..) if self.look.colour => Style::new().fg(Color::Indexed(code - 30)),
            _ => Style::new(),
        }
    }
}
