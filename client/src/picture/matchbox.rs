//! A cup of a game from a rules file: its board, with a coloured arrow or count for each kind of ball.

use cupmachine_engine::games::{BoardGame, Pieces, Route, Square};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Symmetry, Turn};
use cupmachine_protocol::{Balls, Cup};

use super::board::{grid, piece};
use crate::text::{Ink, Line, Look};

const CELL_COLUMNS: usize = 4;
const GAP_COLUMNS: usize = 3;
/// From up and left to down and right.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
const ASCII_ARROWS: [[&str; 3]; 3] = [["\\", "^", "/"], ["<", "", ">"], ["/", "v", "\\"]];

struct Colour<'a> {
    route: Route,
    name: &'a str,
    count: u32,
    ink: Ink,
}

/// `None` for any other game. The ball `marked` is pointed out.
pub(crate) fn matchbox(
    game: &AnyGame,
    cup: &Cup,
    marked: Option<&str>,
    look: Look,
) -> Option<Vec<Line>> {
    let (AnyGame::BoardGame(game), AnyPosition::BoardGame(position)) =
        (game, game.parse_position(&cup.position).ok()?)
    else {
        return None;
    };
    let colours = (0..=u8::MAX).zip(&cup.balls).map(|(number, balls)| {
        let route = game.route(game.parse_move(&position, &balls.chosen).ok()?);
        Some(Colour { route, name: &balls.chosen, count: balls.count, ink: Ink::Ball(number) })
    });
    let colours: Vec<Colour> = colours.collect::<Option<_>>()?;
    let has_own_square =
        |colour: &Colour| colour.route.squares.len() == 1 && !colour.name.contains('=');
    Some(match colours.iter().all(has_own_square) {
        true => with_counts(game, &position, &colours, marked, look),
        false => beside(with_arrows(game, &position, &colours, look), key(&colours, marked, look)),
    })
}

/// One cup serves all the turns and reflections of its board. This gives the cup and its `ball` as the
/// board lay at `turn`, if that move came from that ball.
pub(crate) fn as_played(
    game: &AnyGame,
    cup: &Cup,
    ball: &str,
    turn: &Turn,
) -> Option<(Cup, String)> {
    let before = game.with_first_to_move(&turn.before);
    let name = |chosen, symmetry| game.move_text(game.transform_move(chosen, symmetry));
    let symmetry = (0..game.symmetry_count()).map(Symmetry).find(|symmetry| {
        game.position_text(&game.transform(&before, *symmetry)) == cup.position
            && name(turn.chosen, *symmetry) == ball
    })?;
    let balls = game.moves(&before).iter().filter_map(|chosen| {
        let balls = cup.balls.iter().find(|balls| balls.chosen == name(chosen, symmetry))?;
        Some(Balls { chosen: game.move_text(chosen), count: balls.count })
    });
    Some((
        Cup { position: game.position_text(&before), balls: balls.collect() },
        game.move_text(turn.chosen),
    ))
}

fn square_mark(
    game: &BoardGame,
    position: &Pieces,
    square: Square,
    look: Look,
) -> (&'static str, Ink) {
    // The colours belong to the balls here.
    piece(game, position, square, look)
        .map_or((look.symbol("·", "."), Ink::Faint), |(mark, _)| (mark, Ink::Plain))
}

/// Each move's balls are counted on its square.
fn with_counts(
    game: &BoardGame,
    position: &Pieces,
    colours: &[Colour],
    marked: Option<&str>,
    look: Look,
) -> Vec<Line> {
    let is_narrow = game.columns() > 5 && colours.iter().all(|colour| colour.count < 100);
    grid(game, CELL_COLUMNS - usize::from(is_narrow), |square, line| {
        match colours.iter().find(|colour| colour.route.squares == [square]) {
            Some(colour) => {
                let pointer =
                    if marked == Some(colour.name) { look.symbol("▶", ">") } else { " " };
                line.push(pointer, Ink::Strong);
                line.push(
                    short(colour.count),
                    if colour.count == 0 { Ink::Faint } else { colour.ink },
                );
            }
            None => {
                let (mark, ink) = square_mark(game, position, square, look);
                line.push(format!(" {mark}"), ink);
            }
        }
    })
}

/// In three columns.
fn short(count: u32) -> String {
    match count {
        ..1000 => count.to_string(),
        1000..100_000 => format!("{}k", count / 1000),
        _ => "99+".to_owned(),
    }
}

/// The way that a move leaves its first square: down, and to the right, each from -1 to 1.
fn heading(game: &BoardGame, route: &Route) -> (i8, i8) {
    let [from, to] = [route.squares[0], route.squares[route.squares.len() - 1]];
    let (down, right) = (to.row as i8 - from.row as i8, to.column as i8 - from.column as i8);
    (down.signum(), if game.is_triangular() { 2 * right - down } else { right }.signum())
}

/// The rows are set apart, and an arrow stands next to the square that it leaves.
fn with_arrows(game: &BoardGame, position: &Pieces, colours: &[Colour], look: Look) -> Vec<Line> {
    let arrow = |square: Square, (down, right): (i8, i8)| {
        let leaves = |colour: &&Colour| {
            colour.count > 0
                && colour.route.squares[0] == square
                && heading(game, &colour.route) == (down, right)
        };
        let shape = look.symbol(ARROWS, ASCII_ARROWS)[(down + 1) as usize][(right + 1) as usize];
        colours.iter().find(leaves).map(|colour| (shape, colour.ink))
    };
    let mut rows = grid(game, CELL_COLUMNS, |square, line| {
        let mark = Some(square_mark(game, position, square, look));
        for (text, ink) in [arrow(square, (0, -1)), mark, arrow(square, (0, 1))].map(or_blank) {
            line.push(text, ink);
        }
    });
    let first_row = usize::from(!game.is_triangular());
    // The arrows that go up from a row and those that go down from the one above share a line.
    let layer = |down: i8| {
        grid(game, CELL_COLUMNS, |square, line| {
            [-1, 0, 1]
                .map(|right| or_blank(arrow(square, (down, right))))
                .into_iter()
                .for_each(|(text, ink)| line.push(text, ink));
        })
    };
    let (downwards, upwards) = (layer(1), layer(-1));
    for row in (first_row + 1..first_row + usize::from(game.rows())).rev() {
        rows.insert(row, overlaid([&downwards[row - 1], &upwards[row]]));
    }
    rows
}

fn or_blank(mark: Option<(&'static str, Ink)>) -> (&'static str, Ink) {
    mark.unwrap_or((" ", Ink::Plain))
}

/// The balls' marks of both lines, each in its column.
fn overlaid(lines: [&Line; 2]) -> Line {
    let mut marks = Vec::new();
    for line in lines {
        let mut column = 0;
        for span in &line.0 {
            marks.extend(matches!(span.ink, Ink::Ball(_)).then_some((column, span)));
            column += span.text.chars().count();
        }
    }
    marks.sort_by_key(|(column, _)| *column);
    marks.dedup_by_key(|(column, _)| *column);
    marks.into_iter().fold(Line::default(), |line, (column, span)| {
        let gap = " ".repeat(column - line.width());
        line.with(gap, Ink::Plain).with(&span.text, span.ink)
    })
}

fn key(colours: &[Colour], marked: Option<&str>, look: Look) -> Vec<Line> {
    let line = |colour: &Colour| {
        let pointer = if marked == Some(colour.name) { look.symbol("▶", ">") } else { " " };
        let ink = if colour.count == 0 { Ink::Faint } else { colour.ink };
        Line::of(pointer, Ink::Strong).with(format!("{} {}", colour.name, colour.count), ink)
    };
    colours.iter().map(line).collect()
}

/// As many pictures side by side as fit `columns`, with an empty line above each row of them.
pub(crate) fn in_rows(pictures: Vec<Vec<Line>>, columns: usize) -> Vec<Line> {
    let width = pictures.iter().flatten().map(Line::width).max().unwrap_or(0) + GAP_COLUMNS;
    let padded = |mut picture: Vec<Line>| {
        let gap = " ".repeat(width - 1 - picture[0].width());
        picture[0].push(gap, Ink::Plain);
        picture
    };
    let rows = pictures.chunks(((columns + GAP_COLUMNS) / width).max(1));
    let rows = rows.filter_map(|row| row.iter().cloned().map(padded).reduce(beside));
    rows.flat_map(|row| [vec![Line::default()], row].concat()).collect()
}

fn beside(left: Vec<Line>, right: Vec<Line>) -> Vec<Line> {
    let (width, height) =
        (left.iter().map(Line::width).max().unwrap_or(0), left.len().max(right.len()));
    let (mut left, mut right) = (left.into_iter(), right.into_iter());
    let row = |_| {
        let mut line = left.next().unwrap_or_default();
        line.push(" ".repeat(width + 1 - line.width()), Ink::Plain);
        line.0.extend(right.next().unwrap_or_default().0);
        line
    };
    (0..height).map(row).collect()
}
