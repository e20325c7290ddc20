// The lessons, step by step. The server stores only a lesson's name and the number of the step.

/** @import { Visit } from '../room/visit.js' */

/**
 * @typedef {object} Step
 * @property {string} name The key of its question. `NAME.note` is for the teacher.
 * @property {number} minutes
 * @property {'steps' | 'round' | 'free' | 'training' | 'duel'} [play] Who plays. Without it, the room is paused.
 * @property {boolean} [draws] The teacher draws the machine's balls.
 * @property {number} [seconds] A countdown.
 * @property {'join' | 'changes' | 'podium'} [scene] What the projector shows in place of the cups.
 * @property {'rules' | 'cups' | 'chart' | 'ideas' | 'race' | 'twins' | 'exam' | 'why' | 'explore' | 'duel' | 'end'} [figure] Fills the projector.
 * @property {string[]} [moves] They lead to the figure's position.
 * @property {number | 'drawn' | null} [right] Makes it a guess, with the strings `NAME.options` and `NAME.told`.
 */
/** @typedef {{game: string, rule: string, steps: Step[]}} Lesson */

/** In four in a row, O must block column e. */
const MUST_BLOCK = 'b f c g d a b b g'.split(' ');
/** X wins in column g. */
const CAN_WIN = 'g a g b e a g f'.split(' ');

/** @type {Record<string, Lesson>} */
export const LESSONS = {
  sticks: {
    game: 'sticks',
    rule: 'classic',
    steps: [
      { name: 'join', minutes: 3, scene: 'join' },
      { name: 'sticks.rules', minutes: 2, figure: 'rules' },
      { name: 'sticks.belief', minutes: 3, figure: 'cups', right: null },
      { name: 'sticks.volunteer', minutes: 2, play: 'steps', figure: 'cups' },
      { name: 'sticks.ball', minutes: 2, play: 'steps', figure: 'cups', right: 'drawn' },
      { name: 'sticks.show', minutes: 4, play: 'steps', figure: 'cups', draws: true },
      { name: 'round', minutes: 4, play: 'round', seconds: 120 },
      { name: 'sticks.changes', minutes: 3, scene: 'changes' },
      { name: 'sticks.loss', minutes: 2, figure: 'cups', right: 2 },
      { name: 'sticks.again', minutes: 3, play: 'round', seconds: 90 },
      { name: 'free', minutes: 4, play: 'free', seconds: 180 },
      { name: 'sticks.trainer', minutes: 3, play: 'training' },
      { name: 'sticks.strategy', minutes: 3, figure: 'cups', right: 1 },
      { name: 'sticks.ten', minutes: 2, right: 0 },
      { name: 'sticks.limit', minutes: 2, figure: 'cups', right: 1 },
      { name: 'podium', minutes: 1, scene: 'podium' },
      { name: 'end', minutes: 2, figure: 'end' },
    ],
  },
  hexapawn: {
    game: 'hexapawn',
    rule: 'gardner',
    steps: [
      { name: 'join', minutes: 3, scene: 'join' },
      { name: 'hexapawn.rules', minutes: 3, figure: 'rules' },
      { name: 'hexapawn.side', minutes: 2, figure: 'rules', right: 1 },
      { name: 'hexapawn.show', minutes: 4, play: 'steps', figure: 'cups', draws: true },
      { name: 'round', minutes: 3, play: 'round', seconds: 120 },
      { name: 'hexapawn.changes', minutes: 2, scene: 'changes' },
      { name: 'hexapawn.loss', minutes: 2, figure: 'cups', right: 1 },
      { name: 'free', minutes: 4, play: 'free', seconds: 180 },
      { name: 'hexapawn.teachers', minutes: 2, figure: 'chart', right: 0 },
      { name: 'hexapawn.invent', minutes: 11, figure: 'ideas', seconds: 540 },
      { name: 'hexapawn.fastest', minutes: 2, right: 0 },
      { name: 'hexapawn.race', minutes: 3, figure: 'race' },
      { name: 'hexapawn.fair', minutes: 2, figure: 'race' },
      { name: 'end', minutes: 2, figure: 'end' },
    ],
  },
  modern: {
    game: 'connect4',
    rule: 'classic',
    steps: [
      { name: 'join', minutes: 3, scene: 'join' },
      { name: 'modern.rules', minutes: 2, figure: 'rules' },
      { name: 'modern.count', minutes: 2, figure: 'rules', right: 2 },
      { name: 'round', minutes: 5, play: 'round', seconds: 210 },
      { name: 'modern.free', minutes: 5, play: 'free', seconds: 240 },
      { name: 'modern.weak', minutes: 3, figure: 'cups', right: 1 },
      { name: 'modern.twins', minutes: 3, figure: 'twins', moves: 'd d c e b'.split(' ') },
      { name: 'modern.block', minutes: 3, figure: 'exam', moves: MUST_BLOCK, right: 4 },
      { name: 'modern.win', minutes: 3, figure: 'exam', moves: CAN_WIN, right: 2 },
      { name: 'modern.why', minutes: 4, figure: 'why', moves: MUST_BLOCK },
      { name: 'modern.explore', minutes: 4, figure: 'explore' },
      { name: 'modern.duel', minutes: 3, play: 'duel', figure: 'duel' },
      { name: 'modern.chatbot', minutes: 3, right: 1 },
      { name: 'end', minutes: 2, figure: 'end' },
    ],
  },
};

/** @typedef {{name: string, steps: Step[], index: number, step: Step}} Place */

/** Where the class is. A terminal can store a lesson or a step that the page does not have. @param {Visit} visit @returns {Place | null} */
export function placeOf(visit) {
  const { lesson: name = '', step: index = 0 } = visit.class.guide ?? {};
  const steps = Object.hasOwn(LESSONS, name) ? LESSONS[name].steps : [];
  return steps[index] ? { name, steps, index, step: steps[index] } : null;
}

/** @param {Step} step */
export const isGuess = (step) => step.right !== undefined;

/** @param {Step[]} steps */
export const minutesOf = (steps) => steps.reduce((sum, { minutes }) => sum + minutes, 0);
