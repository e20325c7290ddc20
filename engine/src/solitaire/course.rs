//! A course for beginners, and the dead ends that are worth knowing.

/// A problem to solve, and what it teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// The word that names it on the command line.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// The spec of its game.
    pub game: &'static str,
    /// The idea to take from it.
    pub advice: &'static str,
}

/// The course in order: the packages, then the patterns, then the full board.
pub const EXERCISES: &[Exercise] = &[
    Exercise {
        name: "three",
        title: "Three in a row",
        game: "pegs:start=9/16-18,goal=9",
        advice: "A package clears a shape and leaves all else as it was. It needs a helper: a peg \
                 on one side of the shape, with an empty hole opposite. Send the helper across \
                 the end of the row, fill the gap, and bring it back.",
    },
    Exercise {
        name: "six",
        title: "A block of six",
        game: "pegs:start=1-6/10,goal=10",
        advice: "A block of two rows of three is just what fills an arm of the board. The helper \
                 in 10 steps aside to 8 and comes home last. In between, bring each peg of the \
                 block to hole 9, or take it on the way there.",
    },
    Exercise {
        name: "l",
        title: "The L",
        game: "pegs:start=1-4/9/10/16,goal=10",
        advice: "The helper in 10 crosses the long leg first and comes home last. In between, \
                 the pegs at the two tips of the L do the work.",
    },
    Exercise {
        name: "submarine",
        title: "The submarine",
        game: "pegs:submarine",
        advice: "Only a peg that is an even number of rows and columns from the goal can end \
                 there. Find that peg, and feed the others to it.",
    },
    Exercise {
        name: "cross",
        title: "The cross",
        game: "pegs:cross",
        advice: "A peg may have to jump away from the middle before it can come back. Leave no \
                 peg without a neighbour that can come to fetch it.",
    },
    Exercise {
        name: "pyramid",
        title: "The pyramid",
        game: "pegs:pyramid",
        advice: "The two bottom corners are the hardest pegs to fetch. Plan for them before you \
                 use up their neighbours.",
    },
    Exercise {
        name: "board",
        title: "The full board",
        game: "pegs",
        advice: "Put the packages together. Clear the arms one after another, and keep the pegs \
                 that remain close to each other and to the centre.",
    },
];

/// A well-known way to get stuck in the central game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The word that names it on the command line.
    pub name: &'static str,
    /// What is left on the board.
    pub title: &'static str,
    /// Its jumps, with a space between them.
    pub jumps: &'static str,
}

/// The known dead ends, the quickest first.
pub const DEAD_ENDS: &[DeadEnd] = &[
    DeadEnd {
        name: "shortest",
        title: "Stuck after six jumps, with 26 pegs on the board",
        jumps: "5-17 24-10 15-17 18-16 20-18 32-24",
    },
    DeadEnd {
        name: "two-squares",
        title: "Eight pegs, in one square inside another",
        jumps: "19-17 16-18 14-16 5-17 17-15 4-16 16-14 29-17 18-16 6-18 7-9 13-11 18-6 16-4 \
                1-9 3-11 30-18 28-16 21-23 27-25 16-28 18-30 33-25 31-23",
    },
    DeadEnd {
        name: "avenue",
        title: "Eight pegs, in two lines down the board",
        jumps: "19-17 30-18 17-19 20-18 27-25 15-17 4-16 17-15 7-9 14-16 6-4 18-6 3-11 1-3 \
                28-30 16-28 25-23 33-25 31-33 23-31 21-23 9-1 11-9 13-11",
    },
    DeadEnd {
        name: "four-squares",
        title: "Four pegs, at the corners of a square",
        jumps: "29-17 26-24 17-29 32-24 23-25 31-23 22-24 25-23 33-25 8-22 22-24 10-8 7-9 21-7 \
                2-10 10-8 7-9 12-10 3-11 24-26 27-25 19-17 10-24 13-27 24-26 27-25 9-23 1-9",
    },
    DeadEnd {
        name: "pair",
        title: "Two pegs, one hole apart",
        jumps: "19-17 30-18 17-19 6-18 13-11 27-13 26-12 18-6 3-11 1-3 4-6 16-4 11-9 13-11 \
                8-10 11-9 3-11 22-8 8-10 11-9 4-16 24-22 21-23 7-21 32-24 24-22 31-23 16-28 \
                21-23 23-31",
    },
];
