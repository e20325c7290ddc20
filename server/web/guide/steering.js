// What the Next button does. The step is stored first, so a second host's page or a reload carries on from it.

/** @import { Visit } from '../room/visit.js' */
/** @import { Place, Step } from './lessons.js' */
import { command, configure } from '../host/pace.js';
import { newKey } from '../lib/session.js';
import { pause } from '../lib/timing.js';
import { guessOnShow, pupilsOf, questionOf, stepOf } from './guess.js';
import { LESSONS, isGuess } from './lessons.js';

/** Enough games to outweigh all that a careless class has rewarded. */
const TRAINING = { players: ['machine', 'perfect'], games: 250, pace_ms: 15, swap: false };
const DRAW_CHECKS = 20;
const DRAW_CHECK_MS = 100;

/** @param {Visit} visit @param {string} lesson @param {number} index */
export async function goTo(visit, lesson, index) {
  const step = LESSONS[lesson].steps[index];
  if (!(await command(visit, 'guide', { lesson, step: index }))) return;
  if (visit.match !== null) await visit.try({ stop_match: {} });
  await setPace(visit, step);
  if (step.scene) await command(visit, 'show', { scene: step.scene });
  if (step.seconds) await command(visit, 'countdown', { seconds: step.seconds });
  if (isGuess(step)) await command(visit, 'ask_guess', questionOf(visit, step));
}

/** @param {Visit} visit @param {Step} step */
async function setPace(visit, { play }) {
  if (play === 'round') return command(visit, 'next_round', { round: visit.room.round + 1 });
  await configure(visit, 'pace', play === 'steps' ? play : play ? 'free' : 'paused');
  if (play === 'steps' && visit.class.spotlight === null) await drawVolunteer(visit);
  if (play !== 'training') return;
  const reply = await visit.try({ start_match: { key: newKey(), ...TRAINING } });
  if (reply?.match_started.running) visit.setMatch(reply.match_started.id);
}

/** @param {Visit} visit */
async function drawVolunteer(visit) {
  const present = pupilsOf(visit).filter(({ present }) => present);
  const pupil = present[Math.floor(Math.random() * present.length)];
  if (pupil) await command(visit, 'spotlight', { visitor: pupil.visitor });
}

/** What comes next, and the key of its label. @param {Visit} visit @param {Place | null} place */
export function nextOf(visit, place) {
  const guess = guessOnShow(visit);
  const next = (/** @type {'next' | 'reveal' | 'ask' | 'done'} */ label, /** @type {() => unknown} */ act) => ({
    label,
    act,
  });
  if (guess?.open) return next('reveal', () => reveal(visit, guess));
  const isHostsOwn = guess && !stepOf(visit, guess);
  if (!place || isHostsOwn) return next('done', () => command(visit, 'show', { scene: place?.step.scene ?? null }));
  const { name, steps, index, step } = place;
  if (isGuess(step) && !guess) return next('ask', () => command(visit, 'ask_guess', questionOf(visit, step)));
  return index + 1 < steps.length ? next('next', () => goTo(visit, name, index + 1)) : null;
}

/** @param {Visit} visit @param {Wire.Guess} guess */
async function reveal(visit, guess) {
  const { right = null } = stepOf(visit, guess) ?? {};
  const close = (/** @type {number | null} */ right) =>
    command(visit, 'close_guess', { question: guess.question, right });
  if (right !== 'drawn') return close(right);
  // Nobody may answer once the ball is out.
  await close(null);
  const ball = await firstBall(visit);
  if (ball) await close(Number(ball) - 1);
}

/** Draws the first ball of the volunteer's game, if there is one, and gives its move. @param {Visit} visit */
async function firstBall(visit) {
  for (let check = 0; check < DRAW_CHECKS; check++) {
    const tables = (await visit.try({ list_tables: {} }))?.tables.tables ?? [];
    const table = tables.find(({ players }) => players.some(({ visitor }) => visitor === visit.class.spotlight));
    if (!table || table.moves.length > 0) return table?.moves[0];
    await (check === 0 ? command(visit, 'step') : pause(DRAW_CHECK_MS));
  }
}

/** Leaves the room to free play. @param {Visit} visit */
export async function leave(visit) {
  if (await command(visit, 'guide', { lesson: null, step: 0 })) await configure(visit, 'pace', 'free');
}
