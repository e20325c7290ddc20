//! What visitors may call themselves and their rooms, and what they may say.

use cupmachine_engine::Random;
use cupmachine_engine::agents::AgentSpec;
use cupmachine_protocol::{code, player};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Refusal;
use super::{RoomId, VisitorId};

/// Stands in a game for a visitor who had its data deleted.
pub const FORGOTTEN_NAME: &str = "anonymous";

const MAX_VISITOR_CHARS: usize = 32;
const MAX_ROOM_CHARS: usize = 40;
pub const MAX_TITLE_CHARS: usize = 60;
const MAX_KEY_BYTES: usize = 64;
/// After one visible character: a variation selector and a joiner, or a region's code and its end.
const MOST_SHAPERS: usize = 2;
const MOST_TAGS: usize = 7;
const FLAG_WITH_TAGS: char = '🏴';
/// What the terminal and the page, in each of its languages, call players who are not visitors.
const RESERVED: &[&str] = &[
    player::MACHINE,
    "the machine",
    "la machine",
    "mașina",
    "stand-in",
    "you",
    "toi",
    FORGOTTEN_NAME,
    "easy computer",
    "ordinateur facile",
    "calculator ușor",
    "medium computer",
    "ordinateur moyen",
    "calculator mediu",
    "hard computer",
    "ordinateur difficile",
    "calculator greu",
    "best computer",
    "meilleur ordinateur",
    "cel mai bun calculator",
    "random computer",
    "ordinateur au hasard",
    "calculator la întâmplare",
    "perfect computer",
    "ordinateur parfait",
    "calculator perfect",
];

/// The text on one line, without control or direction characters. An invisible one stays only
/// where it shapes the character before it, as in Persian and in emoji.
pub fn clean(text: &str) -> String {
    let mut kept = String::new();
    for c in text.chars() {
        if c.is_whitespace() || !is_invisible(c) || shapes(&kept, c) {
            kept.push(c);
        }
    }
    kept.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether the invisible `c` changes how the end of `text` is drawn.
fn shapes(text: &str, c: char) -> bool {
    let Some(base) = text.trim_end_matches(is_shaper).chars().next_back() else { return false };
    let shapers = text.chars().rev().take_while(|c| is_shaper(*c)).count();
    match c {
        '\u{e0020}'..='\u{e007f}' => base == FLAG_WITH_TAGS && shapers < MOST_TAGS,
        _ if base.is_whitespace() || base.is_ascii_alphabetic() => false,
        _ => is_shaper(c) && shapers < MOST_SHAPERS,
    }
}

/// Joiners, variation selectors, and the tags that spell a region's flag.
fn is_shaper(c: char) -> bool {
    matches!(c,
        '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0020}'..='\u{e007f}' | '\u{e0100}'..='\u{e01ef}')
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{e0000}'..='\u{e0fff}')
}

pub fn guest_name(visitor: VisitorId) -> String {
    format!("guest-{:04}", visitor.0 % 10_000)
}

/// A name for a room that does not let visitors choose. It reads alike in many languages.
pub fn nickname(room: RoomId, visitor: VisitorId) -> String {
    const ANIMALS: &str = "Bison Cobra Condor Dingo Flamingo Gecko Iguana Impala Jaguar Kiwi Koala Lama \
                           Okapi Orca Panda Pelican Piranha Puma Tapir Toucan Wombat Yak Zebra Lynx";
    let animals: Vec<&str> = ANIMALS.split_whitespace().collect();
    let mut random = Random::stream(visitor.0, room.0);
    format!(
        "{} {}",
        animals[random.below(animals.len() as u64) as usize],
        1000 + random.below(9000)
    )
}

/// Any name that is neither empty nor too long.
pub fn of_fair_length(typed: &str) -> Result<String, Refusal> {
    let name = clean(typed);
    if !(1..=MAX_VISITOR_CHARS).contains(&name.chars().count()) {
        return Err(Refusal::new(
            code::BAD_NAME,
            format!("a name needs 1 to {MAX_VISITOR_CHARS} visible characters"),
        )
        .because("name_length")
        .with("most", MAX_VISITOR_CHARS));
    }
    Ok(name)
}

pub fn visitor_name(typed: &str) -> Result<String, Refusal> {
    let name = of_fair_length(typed)?;
    let folded: String = name.nfkc().collect();
    let before_options = folded.split([':', ',', '@']).next().unwrap_or_default();
    let readings = [&folded, before_options]
        .map(|text| [outline(&text.to_lowercase()), outline(&outline(text))]);
    match RESERVED
        .iter()
        .chain(AgentSpec::NAMES)
        .find(|reserved| readings.as_flattened().contains(&outline(reserved)))
    {
        Some(reserved) => Err(Refusal::new(
            code::BAD_NAME,
            format!(
                "the name '{name}' could pass for '{reserved}', which is not a visitor; choose another"
            ),
        ).because("name_reserved").with("name", &name)),
        None => Ok(name),
    }
}

/// Equal for two names that could be taken for each other.
pub fn likeness(name: &str) -> String {
    let letters = outline(&outline(&name.nfkc().collect::<String>().to_lowercase()));
    if letters.is_empty() { name.replace(is_shaper, "") } else { letters }
}

/// The name itself if it `is_free`, and otherwise with a number after it.
pub fn numbered(name: &str, visitor: VisitorId, is_free: impl Fn(&str) -> bool) -> String {
    let with = |number: u64| format!("{name} {number}");
    // Counting on would cost the square of a crowd that shares one name.
    let mut names =
        [name.to_owned()].into_iter().chain((2..10).chain([visitor.0 % 10_000]).map(with));
    names.find(|name| is_free(name)).unwrap_or_else(|| with(visitor.0))
}

/// The letters and digits, with those that look alike made equal.
fn outline(text: &str) -> String {
    unicode_security::skeleton(text)
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A room's name as it is stored and looked up: lower case, with no accents, and with hyphens
/// for spaces and punctuation. A dot stays, as an archive's name has one.
pub fn tidy_room_name(typed: &str) -> String {
    let name = clean(typed).replace(is_shaper, "").to_lowercase().replace(' ', "-");
    let is_kept = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '/');
    if name.chars().all(|c| is_kept(c) || c == '-') {
        return name;
    }
    let is_silent = |c: &char| is_combining_mark(*c) || matches!(c, '\'' | '’');
    let letters: String = name.nfkd().filter(|c| !is_silent(c)).collect();
    let words = letters.split(|c| !is_kept(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// What a room is shown as: the name that was typed for it, where tidying changed that.
pub fn room_title(typed: &str) -> Option<String> {
    Some(clean(typed)).filter(|title| new_room_name(title).is_ok_and(|name| name != *title))
}

pub fn new_room_name(typed: &str) -> Result<String, Refusal> {
    let name = tidy_room_name(typed);
    // Neither may be in a name, but "Mr. Lee" and "5/B" are fair titles.
    let name = if name.starts_with('.') { name } else { name.replace('.', "").replace('/', "-") };
    let fits = name.len() <= MAX_ROOM_CHARS
        && clean(typed).chars().count() <= MAX_TITLE_CHARS
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    if fits {
        return Ok(name);
    }
    let advice = format!(
        "a room's name has 1 to {MAX_ROOM_CHARS} characters, and starts with a Latin letter or a digit"
    );
    Err(Refusal::new(code::BAD_NAME, advice).because("room_name").with("most", MAX_ROOM_CHARS))
}

/// A user's text, short enough to repeat in an error.
pub fn quoted(text: &str) -> String {
    format!("'{}'", clean(text).chars().take(80).collect::<String>())
}

pub fn check_key(key: &str) -> Result<(), Refusal> {
    if (1..=MAX_KEY_BYTES).contains(&key.len()) {
        return Ok(());
    }
    Err(Refusal::new(
        code::BAD_VALUE,
        format!("a key needs 1 to {MAX_KEY_BYTES} bytes, and a new one for each new request"),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_lose_what_would_steer_a_terminal() {
        assert_eq!(visitor_name(" A\u{1b}[2J\u{202e}b\r\n c\u{9b} ").unwrap(), "A[2Jb c");
        assert_eq!(visitor_name("玩家 🎲").unwrap(), "玩家 🎲");
        assert!(visitor_name("\u{200b}\u{7}").is_err());
    }

    #[test]
    fn joiners_and_selectors_stay_where_they_shape_a_character() {
        for text in [
            "علی\u{200c}رضا",
            "ශ්\u{200d}රී",
            "👩\u{200d}🔬",
            "❤\u{fe0f}\u{200d}🔥",
            "1\u{fe0f}\u{20e3}",
            "葛\u{e0100}城",
            "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
        ] {
            assert_eq!(visitor_name(text).unwrap(), text);
        }
        assert!(visitor_name("\u{200d}\u{fe0f} \u{200c}").is_err());
        assert_eq!(clean(&format!("ع{}\u{e0067}", "\u{200d}".repeat(9))), "ع\u{200d}\u{200d}");
        assert_eq!(visitor_name("ad\u{200d}min").unwrap(), "admin");
        assert_eq!(tidy_room_name("sticks\u{200d}"), "sticks");
    }

    #[test]
    fn no_spelling_passes_for_the_machine_or_an_agent() {
        for name in [
            "machine",
            " MACHINE ",
            "mасhine",
            "rnachine",
            "ma\u{200b}chine",
            "ma\u{200d}chine\u{fe0f}",
            "ｍａｃｈｉｎｅ",
            "The Machine!",
            "máchine",
            "Perfect",
            "random:x=1",
            "RAND0M",
            "Easy computer",
            "La ma\u{200d}chine",
            "MASINA",
            "Calculator uşor",
        ] {
            assert_eq!(
                visitor_name(name).map_err(|refusal| refusal.code.clone()),
                Err(code::BAD_NAME.into()),
                "{name}"
            );
        }
        assert!(visitor_name("machinist").is_ok() && visitor_name("randomly").is_ok());
    }

    #[test]
    fn names_that_look_alike_have_one_likeness() {
        for name in ["zoé", "ZOE", "Zoé\u{200d}", "Z0e!", "Zое"] {
            assert_eq!(likeness(name), likeness("Zoe"), "{name}");
        }
        assert_ne!(likeness("Zoe 2"), likeness("Zoe"));
        assert_ne!(likeness("🎲"), likeness("🎯"));
    }

    #[test]
    fn room_names_are_tidied_or_refused() {
        for (typed, name) in [
            (" Class 7B ", "class-7b"),
            ("6e B (groupe 1)", "6e-b-groupe-1"),
            ("5ème C", "5eme-c"),
            ("Tom's room", "toms-room"),
            ("Mr. Lee 5/B", "mr-lee-5-b"),
            ("Științe", "stiinte"),
        ] {
            assert_eq!(new_room_name(typed).unwrap(), name);
            assert_eq!(room_title(typed).as_deref(), Some(typed.trim()));
        }
        assert_eq!(room_title("class-7b"), None);
        assert!(
            ["", "-x", "../up", "(?)", &"x".repeat(41)]
                .iter()
                .all(|name| new_room_name(name).is_err())
        );
    }
}
