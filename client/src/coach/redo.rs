use cupmachine_engine::{Move, Playthrough};

/// Remembers the furthest that an attempt has gone, so that jumps taken back can be played again.
#[derive(Clone, Debug, Default)]
pub(super) struct Redo {
    furthest: Vec<Move>,
}

impl Redo {
    /// Notes the attempt as it now stands. Leaving the remembered line forgets the rest of it.
    pub fn follow(&mut self, played: &Playthrough) {
        let jumps: Vec<Move> = played.turns().iter().map(|turn| turn.chosen).collect();
        if !self.furthest.starts_with(&jumps) {
            self.furthest = jumps;
        }
    }

    /// The jump that was taken back from the present position, if there is one.
    pub fn next(&mut self, played: &Playthrough) -> Option<Move> {
        self.follow(played);
        self.furthest.get(played.turns().len()).copied()
    }
}
