//! A row of cups with their balls, for games in which each colour always means the same move.
//!
//! The ball that the machine drew stands over its cup. When the game ends it is joined by its
//! reward, or struck out.

use cupmachine_engine::Game;
use cupmachine_protocol::Cup;
use ratatui::layout::Rect;

use super::{Canvas, cells, centred};
use crate::screen::app::App;
use crate::text::{Ink, Line};

/// Without colour, balls differ in shape.
const SHAPES: [(&str, &str); 6] =
    [("●", "o"), ("○", "x"), ("◆", "#"), ("◇", "%"), ("▲", "^"), ("△", "&")];
/// The rows besides the cups' insides and the counts: the key, the verdict, the ball and the base.
const OTHER_ROWS: usize = 4;
const USUAL_DEPTH: usize = 6;
const SHALLOWEST: usize = 2;
const SHAKE_MS: u128 = 100;

pub fn height(app: &App) -> u16 {
    cells(OTHER_ROWS + colours(app).len() + USUAL_DEPTH)
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let colours = colours(app);
    let depth = usize::from(area.height).saturating_sub(OTHER_ROWS + colours.len()).max(SHALLOWEST);
    let cups = &app.room.machine().cups;
    let bare_width = colours.len().max(2) + 2;
    let gap = usize::from((bare_width + 1) * cups.len() <= area.width.into());
    let cup_row = CupRow { app, colours, depth, width: bare_width + gap };
    let fitting = (usize::from(area.width) / cup_row.width).min(cups.len());
    let first = cup_row.latest_cup().saturating_sub(fitting / 2).min(cups.len() - fitting);

    let more = |is_more: bool, mark| Line::of(if is_more { mark } else { "" }, Ink::Faint);
    canvas.ends(area, &more(first > 0, "<"), &more(first + fitting < cups.len(), ">"));
    let key = cup_row.key(area.width.into());
    canvas.line(centred(Rect { height: 1, ..area }, cells(key.width()), 1), &key);
    let row = centred(
        Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area },
        cells(fitting * cup_row.width),
        area.height,
    );
    for (place, cup) in cups[first..first + fitting].iter().enumerate() {
        let column =
            Rect { x: row.x + cells(place * cup_row.width), width: cells(bare_width), ..row };
        canvas.lines(column, &cup_row.column(cup, bare_width - 2));
    }
}

/// The move that each colour stands for.
fn colours(app: &App) -> Vec<String> {
    let game = &app.room.narrator().game;
    game.moves(&game.start()).iter().map(|chosen| game.move_text(chosen)).collect()
}

struct CupRow<'a> {
    app: &'a App,
    colours: Vec<String>,
    depth: usize,
    width: usize,
}

impl CupRow<'_> {
    /// The place of the cup that the machine last had to do with.
    fn latest_cup(&self) -> usize {
        let machine = self.app.room.machine();
        let drawn =
            self.app.visit.playback.coming_draw().or(machine.draws.last()).map(|drawn| &drawn.cup);
        let latest = machine.changes.last().map(|change| &change.cup).or(drawn);
        let is_latest = |cup: &Cup| latest.is_some_and(|latest| latest.position == cup.position);
        machine.cups.iter().position(is_latest).unwrap_or(0)
    }

    fn ball(&self, colour: usize) -> Line {
        let look = self.app.look;
        let (fancy, ascii) = SHAPES[if look.colour { 0 } else { colour % SHAPES.len() }];
        Line::of(look.symbol(fancy, ascii), Ink::Ball(colour as u8))
    }

    fn colour_of(&self, chosen: &str) -> usize {
        self.colours.iter().position(|known| known == chosen).unwrap_or(0)
    }

    /// Each ball with its move, in as many words as fit.
    fn key(&self, width: usize) -> Line {
        let verb = format!("{} ", self.app.room.narrator().counting_verb().unwrap_or_default());
        let with = |verb: &str| {
            let entry = |(colour, chosen): (usize, &String)| {
                self.ball(colour).with(format!(" {verb}{chosen}  "), Ink::Plain).0
            };
            Line(self.colours.iter().enumerate().flat_map(entry).collect())
        };
        Some(with(&verb)).filter(|key| key.width() + 4 <= width).unwrap_or_else(|| with(""))
    }

    /// One cup from top to bottom, `inside` columns wide between its walls.
    fn column(&self, cup: &Cup, inside: usize) -> Vec<Line> {
        let count = |chosen: &String| {
            cup.balls.iter().find(|balls| balls.chosen == *chosen).map(|balls| balls.count)
        };
        let counts: Vec<Option<u32>> = self.colours.iter().map(count).collect();
        let [verdict, ball] = self.above(cup);
        let ink = if ball.0.is_empty() { Ink::Faint } else { Ink::Strong };
        let [wall, left, floor, right] =
            self.app.look.symbol(["│", "╰", "─", "╯"], ["|", "\\", "_", "/"]);
        let mut lines = vec![verdict, ball];
        // A cup too full to draw keeps its proportions, and a last ball never vanishes.
        let fullest = counts
            .iter()
            .flatten()
            .map(|count| *count as usize)
            .chain([self.depth])
            .max()
            .unwrap_or(1);
        for level in (0..self.depth).rev() {
            let mut line = Line::of(wall, ink);
            for colour in 0..inside {
                let count = counts.get(colour).copied().flatten().unwrap_or(0) as usize;
                line.0.extend(
                    if (count * self.depth).div_ceil(fullest) > level {
                        self.ball(colour)
                    } else {
                        Line::plain(" ")
                    }
                    .0,
                );
            }
            lines.push(line.with(wall, ink));
        }
        let label = Line::of(
            format!("{left}{}", floor.repeat(inside.saturating_sub(cup.position.len()))),
            ink,
        );
        lines.push(label.with(&cup.position, Ink::Strong).with(right, ink));
        let number = |count: Option<u32>| {
            count.map(|count| format!("{count:>0$}", inside + 1)).unwrap_or_default()
        };
        lines.extend(
            (0..).zip(counts).map(|(colour, count)| Line::of(number(count), Ink::Ball(colour))),
        );
        lines
    }

    /// The two rows over a cup: what became of its ball, and the ball.
    fn above(&self, cup: &Cup) -> [Line; 2] {
        let (room, look) = (&self.app.room, self.app.look);
        let over = |colour: usize, mark: Line| {
            Line([Line::plain(" ".repeat(colour + 1)).0, mark.0].concat())
        };
        if self
            .app
            .visit
            .playback
            .coming_draw()
            .is_some_and(|drawn| drawn.cup.position == cup.position)
        {
            let present: Vec<_> = cup.balls.iter().filter(|balls| balls.count > 0).collect();
            let shaken = present
                .iter()
                .cycle()
                .nth((self.app.now.as_millis() / SHAKE_MS) as usize % present.len().max(1));
            let colour = shaken.map_or(0, |balls| self.colour_of(&balls.chosen));
            return [over(0, Line::of("?", Ink::Strong)), over(colour, self.ball(colour))];
        }
        if let Some(change) =
            room.machine().changes.iter().rfind(|change| change.cup.position == cup.position)
        {
            let colour = self.colour_of(&change.ball);
            let verdict = |ink| over(0, Line::of(format!("{:+}", change.added), ink));
            return match change.added {
                ..0 => [
                    verdict(Ink::Bad),
                    over(colour, Line::of(look.symbol("×", "-"), Ink::Ball(colour as u8))),
                ],
                0 => [verdict(Ink::Faint), over(colour, self.ball(colour))],
                _ => [verdict(Ink::Good), over(colour, self.ball(colour))],
            };
        }
        let drawn = room.machine().draws.iter().find(|drawn| drawn.cup.position == cup.position);
        let colour = drawn.map(|drawn| self.colour_of(&drawn.ball));
        [Line::default(), colour.map(|colour| over(colour, self.ball(colour))).unwrap_or_default()]
    }
}
