// What the round's games have done to the cups.

/** @import { State } from '../machine/model.js' */
/** @import { Visit } from '../room/visit.js' */
import { say } from '../host/words.js';
import { h } from '../lib/dom.js';
import { counting } from '../lib/spec.js';
import { reading } from '../lib/timing.js';
import { number, signed } from '../lib/words.js';
import { inlineBall, lookOf } from '../machine/balls.js';
import { cupFigure } from '../machine/cup.js';

const MOST_CUPS = 8;
const MOST_MOVES = 3;

/** @type {ReturnType<typeof reading<State>>} */
const earlier = reading(1000);

/** @param {Visit} visit */
export function changes(visit) {
  const [{ machine, spec }, lesson] = [visit, visit.class.round_began_at];
  const before = earlier(String(lesson), visit.revision, () => readCups(visit, lesson));
  if (!before) return null;
  const [n, wins] = [machine.summary.games - lesson, machine.summary.wins - before.summary.wins];
  const all = [...machine.cups.values()].map((cup) => ({
    cup,
    moves: differences(cup, before.cups.get(cup.position)),
  }));
  const size = (/** @type {typeof all[0]} */ { cup, moves }) =>
    moves.reduce((sum, { added }) => sum + Math.abs(added), 0) / (cup.balls.length > 1 ? 1 : 1000);
  const changed = all.filter(({ moves }) => moves.length > 0).sort((one, other) => size(other) - size(one));
  const shown = changed.slice(0, MOST_CUPS);
  const place = (/** @type {typeof all[0]} */ { cup }) => machine.shelfPositions?.indexOf(cup.position) ?? 0;
  const figure = (/** @type {typeof all[0]} */ { cup, moves }) =>
    h(
      'div.difference',
      { key: cup.position },
      cupFigure(spec, cup, {}),
      moves
        .slice(0, MOST_MOVES)
        .map(({ move, count, added }) =>
          h(
            'p',
            { class: added > 0 ? 'more' : 'fewer' },
            h('b', {}, inlineBall(lookOf(spec, cup, move)), signed(added)),
            h('small.below', {}, !counting(spec) && `${move}: `, `${number(count - added)} → ${number(count)}`),
          ),
        ),
    );
  return [
    h('p.summary', {}, n > 0 ? say('changes.summary', { n, wins }) : say('changes.none')),
    h('div.changes', {}, shown.sort((one, other) => place(one) - place(other)).map(figure)),
    changed.length > MOST_CUPS && h('p.faint', {}, say('changes.more', { n: changed.length - MOST_CUPS })),
  ];
}

/** @param {Wire.Cup} cup @param {Wire.Cup} [before] */
const differences = ({ balls }, before) =>
  balls
    .map(({ move, count }) => {
      const then = before?.balls.find((old) => old.move === move)?.count ?? count;
      return { move, count, added: count - then };
    })
    .filter(({ added }) => added !== 0);

/** The cups of now as they were then, also those that had not yet been made. @param {Visit} visit @param {number} lesson */
async function readCups({ machine, session }, lesson) {
  const state = await machine.after(lesson);
  const read = async (/** @type {string} */ position) => {
    const { choices } = (await session.ask({ get_choices: { position, lesson } })).choices;
    state.cups.set(position, { position, balls: choices.map(({ move, balls }) => ({ move, count: balls })) });
  };
  const unknown = machine.usesPatterns ? [] : [...machine.cups.keys()].filter((position) => !state.cups.has(position));
  await Promise.all(unknown.map(read));
  return state;
}
