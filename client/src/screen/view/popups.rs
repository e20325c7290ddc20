//! Menus and sheets, drawn over the page.

use ratatui::layout::Rect;

use super::text::wrap;
use super::{Canvas, Frame, bars, cells, centred};
use crate::screen::menus::{Menu, Sheet};
use crate::text::Line;

const SHEET_WIDTH: u16 = 80;
/// A panel's border and margin, across and down.
const FRAME: (u16, u16) = (4, 2);

pub fn menu(canvas: &mut Canvas, frame: &Frame, menu: &Menu) {
    let widths = menu.entries.iter().map(|entry| entry.line.width() + 4 + entry.aside.width());
    let width = cells(widths.chain([menu.title.len() + 2]).max().unwrap_or(0)) + FRAME.0;
    cover(canvas, frame.body);
    let inside =
        canvas.panel(centred(frame.body, width, cells(menu.entries.len()) + FRAME.1), menu.title);
    canvas.list(inside, &menu.entries, menu.selected, true);
    bars::advice(canvas, frame.keys, &[("Enter", "choose"), ("Esc", "cancel")]);
}

pub fn sheet(canvas: &mut Canvas, frame: &Frame, sheet: &mut Sheet) {
    let space = frame.body.union(frame.prompt);
    let width = SHEET_WIDTH.min(space.width);
    let rows: Vec<Line> =
        sheet.lines.iter().flat_map(|line| wrap(line, (width - FRAME.0).into(), 0)).collect();
    cover(canvas, space);
    let inside = canvas
        .panel(centred(space, width, cells(rows.len()).saturating_add(FRAME.1)), &sheet.title);
    let hidden = rows.len().saturating_sub(inside.height.into());
    sheet.top = sheet.top.min(hidden);
    canvas.lines(inside, &rows[sheet.top..]);
    let scroll = (
        canvas.look.symbol("↑↓", "j k"),
        if sheet.top < hidden { "there is more" } else { "scroll" },
    );
    bars::advice(canvas, frame.keys, &[scroll, ("Esc", "close")][usize::from(hidden == 0)..]);
}

fn cover(canvas: &mut Canvas, area: Rect) {
    canvas.fade(area);
    canvas.hits.clear();
}
