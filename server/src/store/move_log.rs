//! Moves on their way into their tables' rows.
//!
//! A batch's moves, at however many tables, are one short row of a room's log. Rewriting each table
//! instead would cost a statement and a page of the file for every move.

use std::fmt::Write as _;

use super::{StoreError, StoreResult, TableId, TableRow};

/// A line for each table: its id, its version and clocks afterwards, and its new moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveLog {
    pub text: String,
    pub tables: u32,
}

impl MoveLog {
    pub fn add(&mut self, table: TableId, version: u32, [first, second]: [u32; 2], moves: &str) {
        let _ = writeln!(self.text, "{table} {version} {first} {second} {}", moves.trim_start());
        self.tables += 1;
    }
}

/// Brings `tables`, sorted by id, up to date. Lines of tables that have since ended or been saved whole are skipped.
pub fn apply(text: &str, tables: &mut [TableRow]) -> StoreResult<()> {
    for line in text.lines() {
        let unreadable = || StoreError::damaged("move", "its line in the log cannot be read");
        let (id, version, left_ms, moves) = parse(line).ok_or_else(unreadable)?;
        let Ok(place) = tables.binary_search_by_key(&id, |table| table.id) else { continue };
        let progress = &mut tables[place].progress;
        if version > progress.version {
            progress.moves.extend((!progress.moves.is_empty()).then_some(' '));
            progress.moves.push_str(moves);
            (progress.version, progress.left_ms) = (version, left_ms);
        }
    }
    Ok(())
}

fn parse(line: &str) -> Option<(TableId, u32, [u32; 2], &str)> {
    let mut words = line.splitn(5, ' ');
    let id = TableId(words.next()?.parse().ok()?);
    let mut number = || words.next()?.parse().ok();
    Some((id, number()?, [number()?, number()?], words.next()?))
}
