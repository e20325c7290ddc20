//! The machine as a whole: its record, its strength, its lessons and its cups.

use cupmachine_engine::agents::Limits;
use cupmachine_engine::machine::{Effort, Machine};
use cupmachine_engine::solve::{GameGraph, solve};
use cupmachine_engine::{Game, Playthrough};
use cupmachine_protocol::{Balls, Cup, CupChange, Lesson, MachineSummary, SeatStrength, Strength};

use super::Narrator;
use crate::picture;
use crate::text::{Ink, Line, Look, counted};

/// A game with no more positions than this shows its untouched cups too.
const MOST_POSITIONS_LISTED: usize = 50;
const MOST_CHANGES_SHOWN: usize = 12;
/// What fits inside a frame of 80 columns.
const SHELF_COLUMNS: usize = 76;
const WIDEST_BESIDE_BALLS: usize = 70;

impl Narrator {
    /// How many games the machine has learned from, and how they went.
    pub fn tally(&self, machine: &MachineSummary) -> Line {
        if machine.games == 0 && machine.inherited > 0 {
            let before = counted(machine.inherited, "game");
            return Line::plain(format!(
                "The machine learned from {before} elsewhere, and from none here yet."
            ));
        }
        if machine.games == 0 {
            return Line::plain("The machine is new: it has not learned from any game yet.");
        }
        let drawn =
            if machine.draws > 0 { format!(", drew {}", machine.draws) } else { String::new() };
        let own = if machine.self_play > 0 {
            format!(" ({} against itself)", machine.self_play)
        } else {
            String::new()
        };
        let mut games = counted(machine.games, "game");
        if machine.inherited > 0 {
            games += &format!(" here, after {} elsewhere", machine.inherited);
        }
        if self.game_is_for_one() {
            let solved = machine.wins;
            return Line::plain(format!(
                "The machine has learned from {games}, visitors' and its own: {solved} solved it."
            ));
        }
        Line::plain(format!(
            "The machine has learned from {games}{own}: it won {}{drawn} and lost {}.",
            machine.wins, machine.losses
        ))
    }

    /// Its exact chance against a perfect player from each seat, or else its last measured strength.
    pub fn strength(&self, machine: &MachineSummary) -> Vec<Line> {
        let alone = self.game.seats().len() == 1;
        let line = |strength: &SeatStrength| {
            let moving = if strength.seat == 0 { "Moving first" } else { "Moving second" };
            let chance = percent(strength.win_chance);
            match (alone, strength.can_win) {
                (true, _) => Line::plain("Its chance of solving it is ")
                    .with(chance, Ink::Strong)
                    .with(".", Ink::Plain),
                (false, true) => {
                    Line::plain(format!("{moving}, its chance of beating a perfect player is "))
                        .with(chance, Ink::Strong)
                        .with(".", Ink::Plain)
                }
                (false, false) => Line::plain(format!(
                    "{moving}, it cannot win against a perfect player, however much it learns."
                )),
            }
        };
        let measured = machine.strength.as_ref().filter(|_| machine.seats.is_empty());
        let mut lines: Vec<Line> = machine.seats.iter().map(line).collect();
        lines.extend(measured.into_iter().flat_map(|strength| measured_strength(strength, alone)));
        lines.extend(self.chance_of_a_draw(machine));
        lines.extend(machine.full.then(|| {
            let cups = counted(machine.max_cups, "cup");
            Line::of(
                format!(
                    "It is full: its {cups} still learn, but it plays new positions at random."
                ),
                Ink::Bad,
            )
        }));
        lines
    }

    /// Where perfect play draws, as at noughts and crosses, a draw is what the machine can learn.
    fn chance_of_a_draw(&self, machine: &MachineSummary) -> Option<Line> {
        let cannot_win =
            !machine.seats.is_empty() && machine.seats.iter().all(|seat| !seat.can_win);
        let strength = machine.strength.as_ref().filter(|strength| cannot_win && strength.exact)?;
        // Only a small game has an exact strength, so this is quick.
        let solution = solve(&self.game, &self.game.start(), &Limits::default()).ok()?;
        (solution.value == 0).then(|| {
            Line::plain("Its chance of holding one to a draw is ")
                .with(percent(strength.value), Ink::Strong)
                .with(".", Ink::Plain)
        })
    }

    /// How much of its memory it has used. Nothing where that could never matter, or it is full.
    pub fn memory(&self, machine: &MachineSummary) -> Option<Line> {
        let text = format!(
            "It uses {} of the {} cups that it has room for.",
            machine.cup_count, machine.max_cups
        );
        (machine.seats.is_empty() && !machine.full).then(|| Line::plain(text))
    }

    /// What a lesson did, ball by ball.
    pub(crate) fn lesson(&self, lesson: &Lesson) -> Vec<Line> {
        let heading = if lesson.stand_in.is_empty() {
            format!("Lesson {}", lesson.number)
        } else {
            format!(
                "Lesson {}, from game {} as a stand-in played it out",
                lesson.number, lesson.table
            )
        };
        let ending = match (lesson.changes.is_empty(), lesson.stand_in.is_empty()) {
            (true, true) => " is learned.",
            (true, false) => ", is learned.",
            (false, _) => ":",
        };
        let mut lines = vec![Line::plain(heading + ending)];
        // A board's cups have long names, and may show it turned, so they are only counted.
        if self.colour_key().is_none() {
            lines.extend(changes_in_brief(&lesson.changes));
            return lines;
        }
        lines.extend(
            lesson.changes.iter().take(MOST_CHANGES_SHOWN).map(|change| self.cup_change(change)),
        );
        if let Some(more @ 1..) = lesson.changes.len().checked_sub(MOST_CHANGES_SHOWN) {
            lines.push(Line::of(format!("  and {more} more"), Ink::Faint));
        }
        lines
    }

    /// The cups, one a line. `cups` may be only the first of them.
    pub fn shelf(&self, machine: &MachineSummary, cups: &[Cup]) -> Vec<Line> {
        let whole = self.all_cups(machine, cups);
        let shown = whole.as_deref().unwrap_or(cups);
        if shown.is_empty() {
            return Vec::new();
        }
        let boxes = shown.iter().map(|cup| picture::matchbox(&self.game, cup, None, self.look));
        if let Some(boxes) = boxes.collect::<Option<Vec<_>>>() {
            let heading = Line::of("The cups", Ink::Strong)
                .with(" (balls for each move; mirror images share theirs):", Ink::Plain);
            return [
                vec![heading],
                picture::in_rows(boxes, SHELF_COLUMNS),
                unlisted(machine, cups),
                missing_balls(machine, shown),
            ]
            .concat();
        }
        let mut heading = Line::of("The cups", Ink::Strong);
        if let Some(key) = self.colour_key() {
            heading.push(" (", Ink::Plain);
            heading.0.extend(key.0);
            heading.push(")", Ink::Plain);
        }
        let mut lines: Vec<Line> = shown.iter().map(|cup| self.cup_line(cup, shown)).collect();
        let widest = lines.iter().map(Line::width).max().unwrap_or(0);
        // The balls go beside the counts only where they can be drawn and would not wrap.
        let has_pictures = self.look != Look::BARE && widest <= WIDEST_BESIDE_BALLS;
        for (line, cup) in lines.iter_mut().zip(shown).filter(|_| has_pictures) {
            line.push(" ".repeat(widest + 2 - line.width()), Ink::Plain);
            line.0.extend(self.cup_picture(cup).0);
        }
        lines.insert(0, heading.with(":", Ink::Plain));
        lines.extend(unlisted(machine, cups));
        lines.extend(missing_balls(machine, shown));
        lines
    }

    /// Every cup of a small counting game from the start on, the untouched ones as they will be filled.
    pub(crate) fn all_cups(&self, machine: &MachineSummary, cups: &[Cup]) -> Option<Vec<Cup>> {
        self.colour_key().filter(|_| cups.len() >= machine.cup_count as usize)?;
        let graph = GameGraph::solve(&self.game, &self.game.start(), MOST_POSITIONS_LISTED)?;
        let fresh = Machine::new(self.game.clone(), machine.rule.parse().ok()?);
        if fresh.rule().thinks() {
            return None;
        }
        let mut positions: Vec<_> =
            graph.positions().iter().filter(|position| !self.game.is_over(position)).collect();
        positions.sort();
        if positions.first() != Some(&&self.game.start()) {
            positions.reverse();
        }
        let cup = |position| {
            let text = self.game.position_text(position);
            cups.iter().find(|cup| cup.position == text).cloned().unwrap_or_else(|| {
                // How many balls it starts with can depend on the move at which it is first needed.
                let earliest =
                    Playthrough::shortest_to(&self.game, position, MOST_POSITIONS_LISTED + 1);
                let mut choices = earliest.map_or_else(
                    || fresh.choices(position),
                    |played| fresh.explain(&played, &Effort::default()),
                );
                choices.sort_by_key(|choice| choice.chosen);
                let balls = choices.iter().map(|choice| Balls {
                    chosen: self.game.move_text(choice.chosen),
                    count: choice.balls,
                });
                Cup { position: text, balls: balls.collect() }
            })
        };
        Some(positions.into_iter().map(cup).collect())
    }

    fn cup_line(&self, cup: &Cup, shelf: &[Cup]) -> Line {
        let longest = shelf.iter().map(|cup| cup.position.len()).max().unwrap_or(0);
        let mut line = Line::plain(format!(
            "  {}: {}",
            self.cup_name(cup),
            " ".repeat(longest - cup.position.len())
        ));
        line.0.extend(self.cup_contents(cup).0);
        line
    }
}

fn unlisted(machine: &MachineSummary, cups: &[Cup]) -> Vec<Line> {
    let more = (machine.cup_count as usize).saturating_sub(cups.len());
    Vec::from_iter((more > 0).then(|| Line::of(format!("  and {more} more"), Ink::Faint)))
}

/// What it means that a colour, or a whole cup, has run out.
fn missing_balls(machine: &MachineSummary, cups: &[Cup]) -> Vec<Line> {
    let gone = |cup: &Cup| cup.balls.iter().filter(|balls| balls.count == 0).count();
    let [colour, whole] = match machine.rule.starts_with("gardner") {
        true => [
            "A move with no balls led to a loss, and is not drawn again.",
            "An empty cup has lost with every move. There the machine plays at random.",
        ],
        false => [
            "A move with no balls has died out, even a right one, until its cup is refilled.",
            "An empty cup has lost with every move. It is refilled when it is next needed.",
        ],
    };
    let has_lost_colour = cups.iter().any(|cup| (1..cup.balls.len()).contains(&gone(cup)));
    let has_emptied = cups.iter().any(|cup| gone(cup) == cup.balls.len());
    let notes = [has_lost_colour.then_some(colour), has_emptied.then_some(whole)];
    notes.into_iter().flatten().map(|note| Line::of(note, Ink::Faint)).collect()
}

/// One line for the rewards, and one for the punishments.
fn changes_in_brief(changes: &[CupChange]) -> Vec<Line> {
    let line = |sign: i32, name: &str, ink: Ink, deed: &str| {
        let moved = changes.iter().filter(|change| change.added.signum() == sign);
        let balls: u64 = moved.clone().map(|change| u64::from(change.added.unsigned_abs())).sum();
        let told =
            format!(", {} {deed} {}", counted(balls, "ball"), counted(moved.count() as u64, "cup"));
        (balls > 0).then(|| Line::plain("  ").with(name, ink).with(told, Ink::Plain))
    };
    let lines =
        [line(1, "reward", Ink::Good, "added to"), line(-1, "punishment", Ink::Bad, "taken from")];
    let unchanged = !changes.is_empty() && lines.iter().all(Option::is_none);
    lines.into_iter().flatten().chain(unchanged.then(|| Line::plain("  no change"))).collect()
}

fn measured_strength(strength: &Strength, alone: bool) -> Vec<Line> {
    let meaning = match (alone, strength.exact) {
        (true, _) => ", the share that it solves.",
        (false, true) => ", its chance of matching perfect play.",
        (false, false) => ", which is only its mean score against weak players:",
    };
    let headline = Line::plain(format!("Its strength after lesson {} is ", strength.lesson))
        .with(percent(strength.value), Ink::Strong)
        .with(meaning, Ink::Plain);
    let scores: Vec<String> = strength
        .scores
        .iter()
        .map(|score| format!("{} {}", score.against, percent(score.score)))
        .collect();
    let details =
        (!alone && !strength.exact).then(|| Line::plain(format!("  {}", scores.join(", "))));
    [headline].into_iter().chain(details).collect()
}

/// A chance, never rounded to certainty or to nothing.
fn percent(chance: f64) -> String {
    match chance * 100.0 {
        almost if almost > 99.99 && chance < 1.0 - 1e-12 => "over 99.99%".to_owned(),
        hardly if hardly > 0.0 && hardly < 0.01 => "under 0.01%".to_owned(),
        percent => {
            format!("{}%", format!("{percent:.2}").trim_end_matches('0').trim_end_matches('.'))
        }
    }
}
