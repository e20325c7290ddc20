// One game under review: the server's judgement of each move, and of any other that the visitor tries.
// The address's `try` holds the moves that are tried from the position at `move`.

/** @import { Ask, Refusal } from '../lib/session.js' */
/** @import { Spec } from '../lib/spec.js' */
/** @import { Showing } from '../room/showing.js' */
import { address } from '../lib/address.js';
import { answers } from '../lib/describe.js';
import { redraw } from '../lib/screen.js';
import { unlessRefused } from '../lib/timing.js';
import { goToMove, movesShown, revealCurrent } from '../room/moves.js';
import { Annotations } from '../watch/annotations.js';

const POSITIONS_KEPT = 300;

export class Study {
  annotations = new Annotations();
  /** How many moves the server has gone through. */
  #judged = 0;
  #withheld = 0;
  /** @type {Refusal | null} */
  #refusal = null;
  /** @type {ReturnType<typeof answers<Wire.GameDescription>>} */
  #states = answers(POSITIONS_KEPT);
  /** @type {ReturnType<typeof answers<{moves: Wire.MoveValue[], refusal?: Refusal}>>} */
  #analyses = answers(POSITIONS_KEPT);
  #ask;
  #played;

  /** @param {Ask} ask @param {Spec} spec @param {Showing} game @param {string | null} start Unless it is the usual. */
  constructor(ask, spec, game, start) {
    this.#ask = ask;
    this.spec = spec;
    this.game = game;
    this.#played = { game: spec.text, start, moves: game.table.moves };
    this.#judge();
    redraw(revealCurrent);
  }

  /** How far the judging has come, and why it has left moves out. */
  get progress() {
    return { judged: this.#judged, withheld: this.#withheld, refusal: this.#refusal };
  }

  get at() {
    return movesShown(this.game);
  }

  get tried() {
    return address.get('try')?.split(' ').filter(Boolean) ?? [];
  }

  /** All that lead to the position on the board. */
  get moves() {
    return [...this.#played.moves.slice(0, this.at), ...this.tried];
  }

  /** The position after some moves, once the server has said. @param {string[]} moves */
  stateAfter(moves) {
    const describe_game = { ...this.#played, moves, plies: true };
    return this.#states(moves.join(' '), async () => (await this.#ask({ describe_game })).game_description);
  }

  /** What each move is worth there. @param {string[]} moves */
  analysisAfter(moves) {
    return this.#analyses(moves.join(' '), () =>
      this.#ask({ analyse: { played: { ...this.#played, moves } } }).then(
        (reply) => reply.analysis,
        (refusal) => unlessRefused(refusal) ?? { moves: [], refusal },
      ),
    );
  }

  /** The move that was played in the game leads on through the game. @param {string} move */
  play(move) {
    const { at, tried } = this;
    if (tried.length === 0 && this.#played.moves[at] === move) goToMove(this.game, at + 1);
    else this.setTried([...tried, move]);
  }

  /** @param {string[]} moves */
  setTried(moves) {
    address.amend({ move: this.at, try: moves.join(' ') || null });
  }

  async #judge() {
    try {
      for (let first = /** @type {number | null} */ (0); first !== null;) {
        /** @type {Wire.Reply['review']} */
        const { annotations, withheld, next } = (await this.#ask({ review: { played: this.#played, first } })).review;
        this.annotations.add(annotations);
        this.#withheld += withheld;
        [first, this.#judged] = [next, next ?? this.#played.moves.length];
      }
    } catch (why) {
      unlessRefused(why);
      this.#refusal = /** @type {Refusal} */ (why);
    }
  }
}
