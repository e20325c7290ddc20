use cupmachine_engine::agents::{Agent, AgentSpec, Decision, Limits};
use cupmachine_engine::{AnyGame, AnyPosition, Game, Playthrough, Random};

/// Sizes and options beyond each game's default, the extremes among them.
const VARIANTS: &[&str] = &[
    "sticks:21,take=2/3,misere",
    "kalah:1x1",
    "kalah:3x3,capture=empty",
    "kalah:8x15",
    "bohnenspiel:skips=0",
    "reversi:4x4",
    "reversi:6x6",
    "dots:1x1",
    "dots:2x2",
    "dots:4x6",
    "dots:5x5",
    "nim:2/3,misere",
    "connect4:4x4",
];

/// Files that use what no shipped game does.
pub const FILES: &[&str] = &[
    "board: X.X/.#./O.O \n move: X . -> . X straight sliding \n win: X X diagonal \n limit: 12",
    "board: 3x3 \n move: . -> X \n move: . -> O \n X wins: X X / X ? \n O loses: O O O \n stuck: draw",
    "board: X.../..../...O \n move: X . -> X X \n move: X O -> X X forward \n stuck: count",
    "digraph { top -> {a b c} -> {d e f} -> {g h} -> end; a -> end; e -> far }",
];

pub fn game(spec: &str) -> AnyGame {
    spec.parse().unwrap()
}

pub fn written(text: &str) -> AnyGame {
    AnyGame::from_rules(text, "").unwrap()
}

/// Every registered game, so that a new one is tested by joining the registry.
pub fn every_game() -> impl Iterator<Item = AnyGame> {
    let named = AnyGame::NAMES.iter().chain(VARIANTS).map(|spec| game(spec));
    named.chain(FILES.iter().map(|text| written(text)))
}

pub fn random_game(game: &AnyGame, seed: u64) -> Playthrough {
    let mut random = Random::seeded(seed);
    let mut played = Playthrough::new(game.clone());
    while let Some(chosen) = random.pick(played.legal_moves()) {
        played.play(chosen);
        assert!(played.turns().len() < 2000, "{game} does not end with seed {seed}");
    }
    played
}

/// Every position of some random games, the final ones included.
pub fn random_positions(game: &AnyGame, games: u64) -> Vec<AnyPosition> {
    let positions = |played: Playthrough| {
        let before: Vec<_> = played.turns().iter().map(|turn| turn.before).collect();
        before.into_iter().chain([*played.position()])
    };
    (0..games).flat_map(|seed| positions(random_game(game, seed))).collect()
}

/// The position `moves_left` moves before the end of a random game.
pub fn near_the_end(game: &AnyGame, seed: u64, moves_left: usize) -> AnyPosition {
    let played = random_game(game, seed);
    played.turns()[played.turns().len().saturating_sub(moves_left)].before
}

pub fn position(game: &AnyGame, text: &str) -> AnyPosition {
    game.parse_position(text).unwrap()
}

pub fn agent(spec: &str, game: &AnyGame) -> Box<dyn Agent> {
    spec.parse::<AgentSpec>().unwrap().build(game, Limits::default()).unwrap()
}

pub fn decide(spec: &str, game: &AnyGame, position: &AnyPosition) -> Decision {
    agent(spec, game).decide(position, &mut Random::seeded(1)).unwrap()
}
