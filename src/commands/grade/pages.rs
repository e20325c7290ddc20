//! The page for each student, and the lecturer's list of them. They run no script.

use cupmachine_client::picture::{self, View};
use cupmachine_client::text::{Look, counted, printable};
use cupmachine_engine::training::Results;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Seat};

use super::Terms;
use super::journal::Fault;
use super::mistakes::Mistake;
use super::standings::Standing;
use crate::figures::elapsed;

pub const FOLDER: &str = "students";
const FAULTS_SHOWN: usize = 200;
const LOOK: Look = Look { colour: false, unicode: false };

pub fn file_name(standing: &Standing<'_>) -> String {
    format!("{}.html", standing.entrant.name)
}

pub fn index(standings: &[Standing<'_>], terms: &Terms, confinement: &str) -> String {
    let row = |each: &Standing| {
        let name = escaped(&each.entrant.name);
        let name = match each.rank {
            Some(rank) => {
                let address: String = file_name(each).bytes().map(percent_encoded).collect();
                format!("{rank}. <a href=\"{FOLDER}/{address}\">{name}</a>")
            }
            None => name,
        };
        let first = format!("{name}<small>{}</small>", escaped(&each.problem()));
        cells(
            "td",
            &[
                first,
                each.points().to_string(),
                each.results.games().to_string(),
                each.faults().count().to_string(),
            ],
        )
    };
    let body = format!(
        "{}<p>{}</p><table>{}{}</table>",
        conditions(terms),
        escaped(confinement),
        cells("th", &["Name", "Points", "Games", "Faults"]),
        standings.iter().map(row).collect::<String>()
    );
    document("Grades", &body)
}

pub fn student(
    standing: &Standing<'_>,
    mistakes: &[Mistake<'_>],
    class_size: usize,
    terms: &Terms,
) -> String {
    let Results { wins, draws, losses } = standing.results;
    let mut body = conditions(terms);
    body += &format!(
        "<p class=lead><b>{} of {} points</b>, place {} of {class_size}</p>",
        standing.points(),
        standing.results.games(),
        standing.rank.unwrap_or(class_size),
    );
    if let [others @ .., class] = &standing.admission.classes[..] {
        let which = if others.is_empty() { "" } else { ", the last in the file," };
        body += &format!("<p>The class {}{which} was used.", escaped(class));
        body += " Moves are named here as in the pictures, and not as in the lab's State.</p>";
    }
    if !standing.admission.faults.is_empty() {
        body += "<p>The bot could not make a move when it was tried, so it lost every game.</p>";
        return document(&standing.entrant.name, &(body + &faults(standing, &terms.game)));
    }
    let time = standing.time_used();
    body += &format!(
        "<p>It won {wins}, drew {draws} and lost {losses}. It thought for {} over {}: {} on average, and {} at most.</p>",
        elapsed(time.total),
        counted(time.turns, "move"),
        elapsed(time.total / time.turns.max(1)),
        elapsed(time.longest),
    );
    body += &faults(standing, &terms.game);
    body += "<h2>Worst moves</h2>";
    body += if mistakes.is_empty() {
        "<p>A search found no clear mistake in the moves that it looked at.</p>"
    } else {
        "<p class=quiet>A number is the lead that a search expects at the end of the game.</p>"
    };
    body.extend(mistakes.iter().map(|each| mistake(each, &terms.game)));
    body +=
        &format!("<h2>Results</h2><table>{}", cells("th", &["Opponent", "Won", "Drew", "Lost"]));
    for meeting in &standing.meetings {
        let Results { wins, draws, losses } = meeting.results;
        let absent = if meeting.games.is_none() { " <small>(did not play)</small>" } else { "" };
        let opponent = escaped(meeting.opponent) + absent;
        body += &cells("td", &[opponent, wins.to_string(), draws.to_string(), losses.to_string()]);
    }
    document(&standing.entrant.name, &(body + "</table>"))
}

fn conditions(terms: &Terms) -> String {
    format!("<p class=quiet>{}</p>", escaped(&terms.to_string()))
}

fn faults(standing: &Standing<'_>, game: &AnyGame) -> String {
    let shown = standing.faults().take(FAULTS_SHOWN).enumerate();
    let list: String =
        shown.map(|(place, (opponent, each))| fault(each, opponent, place == 0, game)).collect();
    match standing.faults().count() {
        0 => "<h2>Faults</h2><p>There were none.</p>".to_owned(),
        count @ ..=FAULTS_SHOWN => format!("<h2>Faults ({count})</h2>{list}"),
        count => format!("<h2>Faults (the first {FAULTS_SHOWN} of {count})</h2>{list}"),
    }
}

fn fault(fault: &Fault, opponent: Option<&str>, is_open: bool, game: &AnyGame) -> String {
    let when = match opponent.zip(fault.game) {
        Some((opponent, place)) => format!("In game {} against {opponent}, the bot", place + 1),
        None => "The bot".to_owned(),
    };
    let position = fault.position.as_ref().and_then(|text| game.parse_position(text).ok());
    let errors = match fault.errors.as_str() {
        "" => String::new(),
        errors => {
            format!("<p>The last that it printed:</p><pre class=text>{}</pre>", escaped(errors))
        }
    };
    format!(
        "<details{}><summary>{}. <b>{}</b></summary>{errors}{}</details>",
        if is_open { " open" } else { "" },
        escaped(&format!("{when} {}", fault.reason)),
        escaped(&format!("{:.100}", fault.last_words().unwrap_or_default())),
        position.map(|position| board(game, &position)).unwrap_or_default(),
    )
}

fn mistake(Mistake { opponent, move_number, judgement }: &Mistake<'_>, game: &AnyGame) -> String {
    let turn = judgement.turn;
    let verdict = format!(
        "The bot played {} and {}: {}.",
        game.move_text(turn.chosen),
        game.narrate(&turn.before, turn.chosen),
        judgement.in_words(game).render(LOOK),
    );
    let (opponent, verdict) = (escaped(opponent), escaped(&verdict));
    format!(
        "<h3>Move {move_number} against {opponent}</h3><p>{verdict}</p>{}",
        board(game, &turn.before)
    )
}

/// The picture from the mover's side, and the text that `think --position` reads.
fn board(game: &AnyGame, position: &AnyPosition) -> String {
    let seat: Seat = game.mover(position);
    let view = View { seat, last_move: None, show_moves: true, look: LOOK };
    let lines: Vec<_> =
        picture::draw(game, position, view).iter().map(|line| line.render(LOOK)).collect();
    format!(
        "<pre>\n{}</pre><p class=quiet>The bot is in seat {seat}. Position: <code>{}</code></p>",
        escaped(&lines.join("\n")),
        escaped(&game.position_text(position)),
    )
}

fn cells(tag: &str, contents: &[impl AsRef<str>]) -> String {
    let each = contents.iter().map(|html| format!("<{tag}>{}</{tag}>", html.as_ref()));
    format!("<tr>{}</tr>\n", each.collect::<String>())
}

fn document(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n{body}\n",
        include_str!("page.css"),
        title = escaped(title),
    )
}

fn escaped(text: &str) -> String {
    let lines: Vec<String> =
        text.lines().map(|line| printable(&line.replace('\t', "    "))).collect();
    lines
        .join("\n")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn percent_encoded(byte: u8) -> String {
    match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.' | b'_' | b'-' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    }
}
