// The cups side by side, with the balls of one game set before them.

/** @import { Showing } from '../room/showing.js' */
/** @import { Machine, State } from './model.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { counting, isWritten, readSpec } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { inlineBall, lookOf } from './balls.js';
import { cupFigure } from './cup.js';
import { CUPS_ON_A_PAGE } from './model.js';

/** @param {Machine} machine @param {Showing | null} game @param {State | null} [past] @param {number} [most] */
export function shelf(machine, game, past, most = CUPS_ON_A_PAGE) {
  const page = past ? null : machine.page;
  const cups = page ? new Map(page.cups.map((cup) => [cup.position, cup])) : (past ?? machine).cups;
  const draws = new Map(past ? [] : game?.draws.map(({ drawn }) => [drawn.cup.position, drawn]));
  const changes = new Map(past ? [] : game?.lesson?.changes.map((change) => [change.cup.position, change]));
  const positions =
    machine.shelfPositions ?? (page ? [...cups.keys()] : latest(machine, cups, [...draws.keys()], most));
  const figures = positions.flatMap((position) => {
    const draw = draws.get(position);
    // The lesson is learned before its game has been shown to the end.
    const cup = (game?.isBehind && draw?.cup) || cups.get(position) || draw?.cup;
    const drawn = game?.isSettled ? undefined : draw?.ball;
    const news = past || game?.isBehind ? undefined : machine.news.get(position);
    return cup ? cupFigure(machine.spec, cup, { drawn, news, change: changes.get(position) }) : [];
  });
  const isMarked = isWritten(machine.spec);
  const length = positions.length > 24 ? 'crowded' : positions.length > 8 && 'long';
  return [
    figures.length === 0 && !machine.shelfPositions && h('p.empty', {}, t('machine.noCups')),
    h('div.shelf', { class: [length, isMarked && 'marked'] }, figures),
    isMarked &&
      figures.length > 0 &&
      h('p.faint', {}, t('cup.marks'), ' ', machine.spec.facts?.board && t('cup.mirrors')),
    notes(
      machine,
      positions.flatMap((position) => cups.get(position) ?? []),
    ).map((note) => h('p.faint.cup-note', {}, note)),
  ];
}

/**
 * The opening cup, and then those last used. A cup with one move teaches nothing, so it shows only when drawn from.
 * @param {Machine} machine @param {Map<string, Wire.Cup>} cups @param {string[]} drawn @param {number} most
 */
function latest({ opening }, cups, drawn, most) {
  // While they all fit, they do not change places with each lesson.
  const all = [...new Set([...cups.keys(), ...drawn])];
  if (all.length <= most) return all.sort((a, b) => Number(b === opening) - Number(a === opening) || (a < b ? -1 : 1));
  const withChoice = [...cups.values()].filter(({ balls }) => balls.length > 1).map(({ position }) => position);
  const first = opening !== null && (cups.has(opening) || drawn.includes(opening)) ? [opening] : [];
  const newestFirst = [...new Set([...withChoice, ...drawn].reverse())].filter((position) => position !== opening);
  return [...first, ...newestFirst.slice(0, most - first.length).reverse()];
}

/** What an empty cup and a colour that has died out mean, if any is on show. @param {Machine} machine @param {Wire.Cup[]} cups */
function notes({ summary }, cups) {
  const isGardner = readSpec(summary.rule).name === 'gardner';
  const gone = cups.map(({ balls }) => balls.filter(({ count }) => count === 0).length / balls.length);
  return [
    ...(gone.some((part) => part > 0 && part < 1) ? [t(isGardner ? 'cup.removed' : 'cup.diedOut')] : []),
    ...(gone.includes(1) ? [t(isGardner ? 'cup.staysEmpty' : 'cup.refills')] : []),
  ];
}

/** The way to all the cups that the shelf has no place for. @param {Machine} machine */
export function shelfPages(machine) {
  const [{ page }, n] = [machine, machine.summary.cup_count];
  if (machine.shelfPositions || n === 0) return null;
  if (!page) return button(t('cups.all', { n }), () => machine.turnTo(0), { class: 'quiet' });
  const turn = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ offset) => {
    const exists = offset >= 0 && offset < n;
    return button(sign, () => exists && machine.turnTo(offset), { 'aria-label': label, 'aria-disabled': !exists });
  };
  return h(
    'div.row.stepper',
    {},
    turn('‹', t('cups.previous'), page.offset - CUPS_ON_A_PAGE),
    h('p', {}, t('cups.page', { first: page.offset + 1, last: page.offset + page.cups.length, n })),
    turn('›', t('cups.next'), page.offset + CUPS_ON_A_PAGE),
    button('×', () => machine.turnTo(null), { 'aria-label': t('back'), class: 'quiet' }),
  );
}

/** What each ball means, where it always means the same. @param {Machine} machine */
export function ballKey({ spec }) {
  const meaning = spec.name === 'inverted' ? 'ball.adds' : 'ball.takes';
  const entry = (/** @type {string} */ move) =>
    h('li', {}, inlineBall(lookOf(spec, { position: '', balls: [] }, move)), t(meaning, { move }));
  return h('ul.key', {}, counting(spec)?.amounts.map(entry));
}
