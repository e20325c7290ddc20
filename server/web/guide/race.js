// The race of the pupils' own machines. Each phone trains its own, and the projector looks into their rooms in turn.

/** @import { Visit } from '../room/visit.js' */
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { redraw, redrawWithin } from '../lib/screen.js';
import { newKey } from '../lib/session.js';
import { pause, reading, unlessRefused } from '../lib/timing.js';
import { number, percent, t } from '../lib/words.js';
import { Errand } from './errand.js';
import { pupilsOf } from './guess.js';
import { say } from './words.js';

/** @typedef {{lessons: number, cups: number, strength: Wire.Strength | null}} Standing */
/** @typedef {{room: string, standing: Standing | null}} Entry */

const GAMES = 60;
/** Slow enough for the class to watch the bars grow. */
const GAMES_A_LAP = 2;
const LAP_MS = 1000;

const errand = new Errand();
/** @type {ReturnType<typeof reading<Map<string, Standing>>>} */
const standings = reading(LAP_MS / 2);
/** @type {Entry | null} */
let own = null;

/** @param {Wire.MachineSummary} machine @returns {Promise<Standing>} */
async function standingOf({ games, cup_count, strength }) {
  // In a large game it is measured now and then, in the background.
  const milestones = strength?.exact ? [] : (await errand.ask({ get_history: {} })).history.milestones;
  const measured = milestones.findLast((milestone) => milestone.strength)?.strength;
  return { lessons: games, cups: cup_count, strength: measured ?? strength };
}

/** @param {string[]} rooms */
async function readAll(rooms) {
  const found = new Map();
  for (const room of rooms) {
    const read = async () => found.set(room, await standingOf((await errand.enter(room)).machine));
    await read().catch(unlessRefused);
  }
  return found;
}

/** It goes on from the machine's own count of lessons, so a reload loses nothing. @param {Entry} entry */
async function train(entry) {
  const lap = async () => {
    const { machine, room, running_match } = await errand.enter(entry.room);
    entry.standing = await standingOf(machine);
    const games = Math.min(GAMES_A_LAP, GAMES - machine.games);
    const players = room.settings.machine_seat === 'first' ? ['machine', 'random'] : ['random', 'machine'];
    if (games > 0 && running_match === null) await errand.ask({ start_match: { key: newKey(), players, games } });
  };
  while (own === entry && (entry.standing?.lessons ?? 0) < GAMES) {
    await lap().catch(unlessRefused);
    redraw();
    await pause(LAP_MS);
  }
}

/** @param {import('../lib/dom.js').Child} name @param {Standing} standing @param {string} [key] */
const lane = (name, { lessons, cups, strength }, key) =>
  h(
    'li',
    { key, style: { '--share': strength?.value ?? 0 } },
    h('bdi', {}, name),
    h('small', {}, say('race.facts', { cups, n: lessons, of: GAMES })),
    h('b', {}, strength ? `${strength.exact ? '' : '≈ '}${percent(strength.value)}` : '–'),
  );

/** On a pupil's phone. @param {Visit} visit */
export function ownLane(visit) {
  const room = visit.class.me?.handed_in;
  if (!room) return h('p', {}, say('race.absent'));
  if (own?.room !== room) train((own = { room, standing: null }));
  const isOver = (own.standing?.lessons ?? 0) >= GAMES;
  return [
    h('ol.lanes', {}, own.standing && lane(t('machine.strength'), own.standing)),
    isOver
      ? h('a.button', { href: roomPath(room), target: '_blank' }, say('race.play'))
      : h('p', {}, say('race.training')),
  ];
}

/** On the projector. Only the host is told the rooms. @param {Visit} visit */
export function race(visit) {
  const entrants = pupilsOf(visit).flatMap(({ name, handed_in: room }) => (room ? { name, room } : []));
  if (entrants.length === 0) return h('p.empty', {}, say(visit.isHost ? 'race.none' : 'hostOnly'));
  redrawWithin(LAP_MS);
  const found = standings('', Math.floor(performance.now() / LAP_MS), () => readAll(entrants.map(({ room }) => room)));
  const ranked = entrants
    .flatMap(({ name, room }) => {
      const standing = found?.get(room);
      return standing ? { name, standing, value: standing.strength?.value ?? 0 } : [];
    })
    .sort((a, b) => b.value - a.value);
  const rank = (/** @type {number} */ value) => 1 + ranked.filter((other) => other.value > value).length;
  return [
    h('h3', {}, t('machine.strength')),
    h(
      'ol.lanes',
      {
        class: ranked.length > 8 && 'many',
        style: { '--rows': Math.ceil(ranked.length / (ranked.length > 24 ? 3 : 2)) },
      },
      ranked.map(({ name, standing, value }) => lane(`${number(rank(value))}. ${name}`, standing, name)),
    ),
  ];
}
