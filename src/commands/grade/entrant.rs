//! Whoever takes part: a submission, or an agent that the lecturer has added.

use std::sync::Arc;

use cupmachine_client::external::{Bot, Launcher, Log, Program, Python, Sandbox};
use cupmachine_engine::Game;
use cupmachine_engine::agents::{Agent, Limits, Question};
use cupmachine_engine::arena::random_opening;
use cupmachine_engine::{Playthrough, Random};
use sha2::{Digest, Sha256};

use super::Terms;
use super::journal::{Admission, Fault};
use super::submissions::{Kind, Submission};
use crate::player::Player;

/// An entrant that cannot make one move in so many positions would only waste the others' time.
const TRIAL_POSITIONS: u32 = 3;

#[derive(Debug)]
pub struct Entrant {
    pub name: String,
    /// Stands for the entrant as it is now, so that a changed one is played again.
    pub key: String,
    pub is_reference: bool,
    /// Or why there is nothing to run.
    player: Result<Player, String>,
}

/// An entrant for the length of one match.
pub enum Seated {
    Bot(Box<Bot>),
    BuiltIn(Box<dyn Agent>),
}

impl Entrant {
    pub fn of_submission(
        Submission { name, contents }: Submission,
        class: Option<&str>,
        python: Option<&Arc<Python>>,
        sandbox: &Arc<Sandbox>,
        terms: &Terms,
    ) -> Entrant {
        let digest = contents.as_ref().map_or_else(|why| why.as_bytes(), |all| &all.digest);
        let key = terms.key(&[name.as_bytes(), digest, class.unwrap_or_default().as_bytes()]);
        let player = contents.map(|contents| {
            let launcher = match (contents.kind, python.cloned()) {
                (Kind::Kit, Some(python)) => {
                    Launcher::Kit(python, contents.main, class.map(Into::into))
                }
                (Kind::Script, Some(python)) => Launcher::Script(python, contents.main),
                _ => Launcher::Executable(contents.main),
            };
            let program = Program::new(&name, launcher, &terms.game).seeded(terms.seed);
            Player::Program(program.confined(sandbox.clone(), contents.files))
        });
        Entrant { name, key, is_reference: false, player }
    }

    pub fn of_reference(typed: &str, terms: &Terms) -> anyhow::Result<Entrant> {
        let player = Player::parse(typed, &terms.game)?.seeded(terms.seed);
        if let Player::BuiltIn(agent) = &player {
            agent.check(&terms.game, &Limits::default())?;
        }
        // Whatever the agent names that is a file may change between two runs.
        let files = typed.split([':', ' ']).map(std::path::Path::new).filter(|path| path.is_file());
        let digests: Vec<u8> = files.flat_map(std::fs::read).flat_map(Sha256::digest).collect();
        let name = format!("{player} (reference)");
        let key = terms.key(&[name.as_bytes(), &digests]);
        Ok(Entrant { name, key, is_reference: true, player: Ok(player) })
    }

    /// Finds out whether it loads, and whether it can make a move.
    pub fn admit(&self, terms: &Terms) -> Admission {
        let refused = |reason: String, errors| Admission {
            classes: Vec::new(),
            faults: vec![Fault { game: None, position: None, reason, errors }],
        };
        let program = match &self.player {
            Ok(Player::Program(program)) => program,
            Ok(_) => return Admission::default(),
            Err(why) => return refused(format!("could not be run: {why}"), String::new()),
        };
        let classes = match program.players(terms.time) {
            Ok(classes) => classes,
            Err((forfeit, errors)) => {
                return refused(format!("could not be loaded: it {forfeit}"), errors);
            }
        };
        let (mut bot, mut random) =
            (Bot::new(program.clone(), Some(terms.time)), Random::seeded(terms.seed));
        let mut faults = Vec::new();
        for trial in 0..TRIAL_POSITIONS {
            let opening = random_opening(&terms.game, terms.opening + trial, &mut random);
            let Err(reason) = try_move(&mut bot, &opening, &mut random) else {
                return Admission { classes, faults: Vec::new() };
            };
            let position = Some(terms.game.position_text(opening.position()));
            let errors = bot.log().errors.last().cloned().unwrap_or_default();
            faults.push(Fault { game: None, position, reason, errors });
        }
        Admission { classes, faults }
    }

    pub fn seat(&self, terms: &Terms) -> anyhow::Result<Seated> {
        Ok(match self.player.as_ref().map_err(|why| anyhow::anyhow!("{why}"))? {
            Player::Program(program) => {
                Seated::Bot(Box::new(Bot::new(program.clone(), Some(terms.time))))
            }
            // Without a limit on its time, a built-in agent plays alike on every computer.
            other => Seated::BuiltIn(other.agent(
                &terms.game,
                &terms.game.start(),
                &Limits::default(),
            )?),
        })
    }
}

fn try_move(bot: &mut Bot, played: &Playthrough, random: &mut Random) -> Result<(), String> {
    let moves: Vec<_> = played.turns().iter().map(|turn| turn.chosen).collect();
    let mut question = Question::new(played.position());
    question.moves = Some(&moves);
    bot.answer(question, random).map(drop).map_err(|forfeit| forfeit.to_string())
}

impl Seated {
    pub fn agent(&mut self) -> &mut dyn Agent {
        match self {
            Seated::Bot(bot) => &mut **bot,
            Seated::BuiltIn(agent) => &mut **agent,
        }
    }

    pub fn log(&self) -> Log {
        match self {
            Seated::Bot(bot) => bot.log().clone(),
            Seated::BuiltIn(_) => Log::default(),
        }
    }
}
