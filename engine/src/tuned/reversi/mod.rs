use super::Tuned;
use crate::games::Reversi;

impl Tuned for Reversi {}
