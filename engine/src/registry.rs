//! The list of games, and [`AnyGame`], which plays whichever of them a spec names.

use std::fmt;
use std::str::FromStr;

use crate::games::*;
use crate::info::Module;
use crate::machine::Rule;
use crate::spec::Spec;
use crate::training::Seating;
use crate::{
    Effect, Game, GameInfo, Move, MoveError, MoveSet, Outcome, PositionError, Seat, SpecError,
    Symmetry, tidy_spec,
};

/// A game that has its line in the registry.
pub(crate) trait Registered: Module {
    /// The game itself, if `game` is of this type.
    fn within(game: &AnyGame) -> Option<&Self>;
    /// Panics on a position of another game, which only a programming error can bring here.
    fn own(position: &AnyPosition) -> &Self::Position;
    fn wrap(position: Self::Position) -> AnyPosition;
}

macro_rules! register {
    ($d:tt $($game:ident { $($name:literal $(| $alias:literal)* => $parse:path),* })+) => {
        /// Any game, chosen at run time by parsing its spec.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum AnyGame { $($game($game)),+ }

        /// A position of an [`AnyGame`]. Use it only with the game that made it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum AnyPosition { $($game(<$game as Game>::Position)),+ }

        $(impl Registered for $game {
            fn within(game: &AnyGame) -> Option<&Self> {
                if let AnyGame::$game(own) = game { Some(own) } else { None }
            }

            #[inline]
            fn own(position: &AnyPosition) -> &Self::Position {
                match position {
                    AnyPosition::$game(own) => own,
                    _ => panic!("{position:?} is not a position of {}", stringify!($game)),
                }
            }

            #[inline]
            fn wrap(position: Self::Position) -> AnyPosition {
                AnyPosition::$game(position)
            }
        })+

        impl AnyGame {
            /// The name that starts the spec of each game.
            pub const NAMES: &[&str] = &[$($($name,)*)+];
        }

        fn parse_named(spec: &mut Spec) -> Result<AnyGame, SpecError> {
            match spec.name() {
                $($($name $(| $alias)* => $parse(spec.known_as($name)).map(AnyGame::$game),)*)+
                _ => Err(spec.unknown("game", AnyGame::NAMES)),
            }
        }

        /// Compiles `body` once for each game, with `G` as its type, so that hot loops do not dispatch.
        macro_rules! with_game {
            ($d any:expr, |$d bound:ident: $d type:ident| $d body:expr) => {
                match $d any {
                    $($crate::AnyGame::$game($d bound) => {
                        #[allow(dead_code, reason = "not every body names the type")]
                        type $d type = $crate::games::$game;
                        $d body
                    })+
                }
            };
        }
        pub(crate) use with_game;
    };
}

register! { $
    Sticks { "sticks" => Sticks::from_spec, "takeaway" => Sticks::takeaway_from_spec }
    Inverted { "inverted" => Inverted::from_spec }
    Kalah { "kalah" | "mancala" => Kalah::from_spec }
    Bohnenspiel { "bohnenspiel" => Bohnenspiel::from_spec }
    Reversi { "reversi" | "othello" => Reversi::from_spec }
    Dots { "dots" => Dots::from_spec }
    Pegs { "pegs" => Pegs::from_spec }
    BoardGame {
        "tictactoe" | "noughts" | "tic-tac-toe" | "noughtsandcrosses" => BoardGame::shipped,
        "hexapawn" => BoardGame::shipped,
        "nim" => BoardGame::shipped,
        "connect4" | "connectfour" | "fourinarow" => BoardGame::shipped,
        "chomp" => BoardGame::shipped,
        "breakthrough" => BoardGame::shipped,
        "clobber" => BoardGame::shipped,
        "domineering" => BoardGame::shipped,
        "triangle" => BoardGame::shipped,
        "fox" => BoardGame::shipped,
        "knights" => BoardGame::shipped
    }
    GraphGame {}
}

impl AnyGame {
    /// The games for which every server has a room.
    pub const FEATURED: &[&str] = &[
        "sticks",
        "takeaway",
        "inverted",
        "kalah",
        "bohnenspiel",
        "reversi",
        "dots",
        "pegs",
        "tictactoe",
        "hexapawn",
        "nim",
        "connect4",
    ];

    /// The game that a rules file or a graph describes. `options` are those of a spec, such as
    /// `misere,start=a`. Its [spec](Game::spec) holds all of it, and so needs no file.
    ///
    /// ```
    /// use cupmachine_engine::{AnyGame, Game};
    ///
    /// let game = AnyGame::from_rules("board: 1x5 \n move: . . -> X X right", "")?;
    /// assert_eq!(game.moves(&game.start()).len(), 4);
    /// assert_eq!(game.spec().parse(), Ok(game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_rules(text: &str, options: &str) -> Result<AnyGame, RulesError> {
        written::read(text, options)
    }

    /// A spec as a list shows it. One that holds a whole file is cut down to `file:` and the game's name.
    pub fn short_spec(spec: &str) -> String {
        written::name_in(spec).map_or_else(|| spec.to_owned(), |name| format!("file:{name}"))
    }

    /// The game of a spec, and that spec as a room shows it: as typed, unless that used another name
    /// for the game or a loose form of list, which older clients do not read.
    pub fn with_spelling(typed: &str) -> Result<(AnyGame, String), SpecError> {
        if let Some(game) = written::from_spec(typed)? {
            let spelling = game.spec();
            return Ok((game, spelling));
        }
        let mut spec = Spec::parse(typed)?;
        let game = parse_named(&mut spec)?;
        let spelling = if spec.is_loose() { game.spec() } else { tidy_spec(typed) };
        spec.finish().map(|()| (game, spelling))
    }
}

impl FromStr for AnyGame {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<AnyGame, SpecError> {
        AnyGame::with_spelling(text).map(|(game, _)| game)
    }
}

/// Its [label](Game::label).
impl fmt::Display for AnyGame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.label())
    }
}

impl Game for AnyGame {
    type Position = AnyPosition;

    fn spec(&self) -> String {
        with_game!(self, |game: G| game.spec())
    }

    fn label(&self) -> String {
        with_game!(self, |game: G| game.label())
    }

    fn rules(&self) -> String {
        with_game!(self, |game: G| game.rules())
    }

    fn seats(&self) -> &'static [Seat] {
        with_game!(self, |game: G| game.seats())
    }

    fn start(&self) -> AnyPosition {
        with_game!(self, |game: G| G::wrap(game.start()))
    }

    fn mover(&self, position: &AnyPosition) -> Seat {
        with_game!(self, |game: G| game.mover(G::own(position)))
    }

    fn moves(&self, position: &AnyPosition) -> MoveSet {
        with_game!(self, |game: G| game.moves(G::own(position)))
    }

    fn play(&self, position: &AnyPosition, chosen: Move) -> AnyPosition {
        with_game!(self, |game: G| G::wrap(game.play(G::own(position), chosen)))
    }

    fn score(&self, position: &AnyPosition) -> [i32; 2] {
        with_game!(self, |game: G| game.score(G::own(position)))
    }

    fn is_over(&self, position: &AnyPosition) -> bool {
        with_game!(self, |game: G| game.is_over(G::own(position)))
    }

    fn margin(&self, position: &AnyPosition, seat: Seat) -> i32 {
        with_game!(self, |game: G| game.margin(G::own(position), seat))
    }

    fn outcome(&self, position: &AnyPosition) -> Option<Outcome> {
        with_game!(self, |game: G| game.outcome(G::own(position)))
    }

    fn move_text(&self, chosen: Move) -> String {
        with_game!(self, |game: G| game.move_text(chosen))
    }

    fn parse_move(&self, position: &AnyPosition, typed: &str) -> Result<Move, MoveError> {
        with_game!(self, |game: G| game.parse_move(G::own(position), typed))
    }

    fn parse_moves(&self, position: &AnyPosition, typed: &str) -> Result<Vec<Move>, MoveError> {
        with_game!(self, |game: G| game.parse_moves(G::own(position), typed))
    }

    fn narrate(&self, position: &AnyPosition, chosen: Move) -> String {
        with_game!(self, |game: G| game.narrate(G::own(position), chosen))
    }

    fn position_text(&self, position: &AnyPosition) -> String {
        with_game!(self, |game: G| game.position_text(G::own(position)))
    }

    fn parse_position(&self, text: &str) -> Result<AnyPosition, PositionError> {
        with_game!(self, |game: G| game.parse_position(text).map(G::wrap))
    }

    fn with_first_to_move(&self, position: &AnyPosition) -> AnyPosition {
        with_game!(self, |game: G| G::wrap(game.with_first_to_move(G::own(position))))
    }

    fn symmetry_count(&self) -> u8 {
        with_game!(self, |game: G| game.symmetry_count())
    }

    fn transform(&self, position: &AnyPosition, symmetry: Symmetry) -> AnyPosition {
        with_game!(self, |game: G| G::wrap(game.transform(G::own(position), symmetry)))
    }

    fn transform_move(&self, chosen: Move, symmetry: Symmetry) -> Move {
        with_game!(self, |game: G| game.transform_move(chosen, symmetry))
    }

    fn canonical(&self, position: &AnyPosition) -> (AnyPosition, Symmetry) {
        with_game!(self, |game: G| {
            let (canonical, symmetry) = game.canonical(G::own(position));
            (G::wrap(canonical), symmetry)
        })
    }
}

impl GameInfo for AnyGame {
    fn title(&self) -> String {
        with_game!(self, |game: G| game.title())
    }

    fn has_points(&self) -> bool {
        with_game!(self, |game: G| game.has_points())
    }

    fn default_rule(&self) -> Rule {
        with_game!(self, |game: G| game.default_rule())
    }

    fn default_seating(&self) -> Seating {
        with_game!(self, |game: G| game.default_seating())
    }

    fn default_examiner(&self) -> &'static str {
        with_game!(self, |game: G| game.default_examiner())
    }

    fn count(&self, position: &AnyPosition) -> Option<u16> {
        with_game!(self, |game: G| game.count(G::own(position)))
    }

    fn pieces(&self, position: &AnyPosition) -> u32 {
        with_game!(self, |game: G| game.pieces(G::own(position)))
    }

    fn effects(&self, position: &AnyPosition, chosen: Move) -> Vec<Effect> {
        with_game!(self, |game: G| game.effects(G::own(position), chosen))
    }
}
