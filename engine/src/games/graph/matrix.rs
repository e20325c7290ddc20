//! Reads an adjacency matrix: CSV with 1 where an arrow leads from the row to the column.

use super::drawing::Drawing;
use crate::game::quoted;
use crate::games::problem::Problem;
use crate::games::written::numbered_lines;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// `None` unless some line ends in a separator and a 0 or 1, and none gives a rules file's board.
pub(super) fn read(text: &str) -> Option<Result<Drawing, Problem>> {
    let lines = || numbered_lines(text).map(|(_, line)| line.trim());
    if lines().any(|line| {
        line.get(..5).is_some_and(|key| key.eq_ignore_ascii_case("board")) && line.contains(':')
    }) {
        return None;
    }
    let separator = lines().find_map(|line| {
        let line = line.trim_end_matches(SEPARATORS);
        let (before, last) = line.split_at(line.rfind(SEPARATORS)?);
        let mut last = last.chars();
        last.next().filter(|_| {
            !before.contains(':') && arrow(last.as_str().trim().trim_matches('"')).is_some()
        })
    })?;
    Some(drawing(text, separator))
}

fn arrow(cell: &str) -> Option<bool> {
    match cell.to_ascii_lowercase().as_str() {
        "" | "0" | "0.0" | "false" => Some(false),
        "1" | "1.0" | "true" => Some(true),
        _ => None,
    }
}

/// The first row and column name the vertices. Without them, the vertices are numbered from 1.
fn drawing(text: &str, separator: char) -> Result<Drawing, Problem> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true).trim(csv::Trim::All);
    let filled = |row: &csv::StringRecord| row.iter().filter(|cell| !cell.is_empty()).count();
    let rows = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    // A title may stand above the matrix.
    let mut rows = rows.skip_while(|row| filled(row) < 2).filter(|row| filled(row) > 0).peekable();
    let line_of = |row: &csv::StringRecord| Some(row.position()?.line() as usize);

    let mut drawing = Drawing::new("");
    let header = rows.peek().cloned().unwrap_or_default();
    let has_names = rows.next_if(|row| row[0].is_empty() || arrow(&row[0]).is_none()).is_some();
    let mut names: Vec<String> = match has_names {
        true => header.iter().skip(1).map(str::to_owned).collect(),
        false => (1..=header.len()).map(|number| number.to_string()).collect(),
    };
    while names.pop_if(|name| name.is_empty()).is_some() {}
    for (place, name) in (0..).zip(&names) {
        let vertex = drawing.vertex(name).and_then(|vertex| match vertex == place {
            true => Ok(()),
            false => Err(format!("{} heads two columns; rename one", quoted(name))),
        });
        vertex.map_err(|message| Problem { line: line_of(&header), ..message.into() })?;
    }
    let mut has_row = vec![false; names.len()];
    for (number, row) in (1..).zip(rows) {
        let mut cells = row.iter();
        let name = if has_names {
            cells.next().unwrap_or_default().to_owned()
        } else {
            format!("{number}")
        };
        add_row(&mut drawing, &mut has_row, &name, cells)
            .map_err(|message| Problem { line: line_of(&row), ..message.into() })?;
    }
    match has_row.iter().position(|has_row| !has_row) {
        Some(lacking) => Err(Problem::overall(format!(
            "{} has a column but no row; a matrix needs both for each vertex",
            quoted(&names[lacking])
        ))),
        None => Ok(drawing),
    }
}

fn add_row<'a>(
    drawing: &mut Drawing,
    has_row: &mut [bool],
    name: &str,
    cells: impl Iterator<Item = &'a str>,
) -> Result<(), String> {
    let from = drawing.find(name).ok_or_else(|| {
        format!(
            "{} has a row but no column; the columns are {}",
            quoted(name),
            quoted(&drawing.names.join(", "))
        )
    })?;
    if std::mem::replace(&mut has_row[usize::from(from)], true) {
        return Err(format!("{} has a second row; keep one", quoted(name)));
    }
    let mut count = 0;
    for (to, cell) in cells.enumerate().filter(|(to, cell)| *to < has_row.len() || !cell.is_empty())
    {
        let is_arrow = arrow(cell).ok_or_else(|| format!("{} must be 0 or 1", quoted(cell)))?;
        if is_arrow && to < has_row.len() {
            drawing.arrow(from, to as u16)?;
        }
        count = to + 1;
    }
    match count == has_row.len() {
        true => Ok(()),
        false => Err(format!(
            "this row has {count} cells, and needs one for each of {} columns",
            has_row.len()
        )),
    }
}
