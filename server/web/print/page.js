// The room's machine on paper, to be built from real cups.

/** @import { Visit } from '../room/visit.js' */
import { address } from '../lib/address.js';
import { button, segments } from '../lib/controls.js';
import { answers } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { isSolitary } from '../lib/spec.js';
import { quietVisit, waiting } from '../watch/frame.js';
import { sheets } from './sheets.js';
import { say } from './words.js';

useStyle('print/style.css');

/** @type {ReturnType<typeof answers<Wire.PlannedCup[]>>} */
const plans = answers(1);
/** @type {ReturnType<typeof answers<Map<string, Wire.Cup>>>} */
const taught = answers(1);

/** @param {string} room */
export default function printPage(room) {
  const visit = quietVisit(room);
  const title = roomTitle(room);
  const tools = h('h1.room-name', {}, h('a', { href: roomPath(room) }, title));
  return () => frame(visit.session, { title, kind: 'printing', tools }, visit.hasEntered ? content(visit) : waiting());
}

/** @param {Visit} visit */
function content(visit) {
  const { session, spec, machine } = visit;
  // No real cup can look ahead, so such a room's game is printed with the plain rule.
  const rule = machine.usesPatterns ? 'classic' : machine.summary.rule;
  const ask = async () => (await session.ask({ describe_game: { game: spec.text, cups: rule } })).game_description.cups;
  const plan = plans(rule, ask);
  if (!plan) return waiting();

  const seating = address.get('seat') ?? visit.room.settings.machine_seat;
  const seats = isSolitary(spec) ? [0] : ({ first: [0], second: [1] }[seating] ?? [0, 1]);
  const isNow = address.has('now') && !machine.usesPatterns;
  const fits = seats.every((seat) => plan.some((planned) => planned.seat === seat));
  const now = isNow && fits ? taught(machine.summary.games, () => readCups(visit)) : new Map();
  const choices = (/** @type {('first' | 'second' | 'alternate' | 'new' | 'now')[]} */ ...names) =>
    names.map((name) => /** @type {[string, string]} */ ([name, say(name)]));
  const refill = (/** @type {string} */ state) => address.amend({ now: state === 'now' });
  return [
    h(
      'section.card.stack.controls',
      {},
      h('h2', {}, say('title')),
      !isSolitary(spec) &&
        segments(say('seat'), choices('first', 'second', 'alternate'), seating, (seat) => address.amend({ seat })),
      !machine.usesPatterns && segments(say('balls'), choices('new', 'now'), isNow ? 'now' : 'new', refill),
      fits && machine.usesPatterns && h('p.faint', {}, say('plainRule')),
      fits ? button(say('print'), () => print(), { class: 'primary' }) : h('p.warning', {}, say('tooMany')),
    ),
    fits &&
      now &&
      sheets({ spec, rule, seating, lessons: isNow ? machine.summary.games : 0 }, cupsOf(plan, seats, now, rule)),
  ];
}

/** @param {Visit} visit */
async function readCups({ session }) {
  const cups = new Map();
  /** @type {number | null} */
  let offset = 0;
  while (offset !== null) {
    /** @type {Wire.Reply['machine']} */
    const page = (await session.ask({ get_machine: { offset, limit: 500 } })).machine;
    page.cups.forEach((cup) => cups.set(cup.position, cup));
    offset = page.next;
  }
  return cups;
}

/**
 * Each cup once, with the balls that the next draw would find in it.
 * @param {Wire.PlannedCup[]} plan @param {number[]} seats @param {Map<string, Wire.Cup>} now @param {string} rule
 */
function cupsOf(plan, seats, now, rule) {
  const needed = plan.filter(({ seat }) => seats.includes(seat)).sort((a, b) => a.turn - b.turn);
  const once = needed.filter((one, at) => needed.findIndex(({ cup }) => cup.position === one.cup.position) === at);
  return once.map(({ turn, cup: fresh }) => {
    const cup = now.get(fresh.position) ?? fresh;
    const isRefilled = !rule.startsWith('gardner') && cup.balls.every(({ count }) => count === 0);
    return { turn, cup: isRefilled ? fresh : cup, refill: fresh.balls[0].count };
  });
}
