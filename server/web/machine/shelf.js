// The cups side by side, with the balls of one game set before them.

/** @import { Showing } from '../room/showing.js' */
/** @import { Machine, State } from './model.js' */
import { h } from '../lib/dom.js';
import { counting, isWritten } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { inlineBall, lookOf } from './balls.js';
import { cupFigure } from './cup.js';

const MOST_WITH_BOARDS = 8;

/** @param {Machine} machine @param {Showing | null} game @param {State | null} [past] @param {number} [most] */
export function shelf(machine, game, past, most = MOST_WITH_BOARDS) {
  const { cups, summary } = past ?? machine;
  const draws = new Map(past ? [] : game?.draws.map(({ drawn }) => [drawn.cup.position, drawn]));
  const changes = new Map(past ? [] : game?.lesson?.changes.map((change) => [change.cup.position, change]));
  const latest = [...new Set([...cups.keys(), ...draws.keys()].reverse())];
  // While they all fit, they do not change places with each lesson.
  const positions = machine.shelfPositions ?? (latest.length <= most ? latest.sort() : latest.slice(0, most).reverse());
  const figures = positions.flatMap((position) => {
    const draw = draws.get(position);
    // The lesson is learned before its game has been shown to the end.
    const cup = (game?.isBehind && draw?.cup) || cups.get(position) || draw?.cup;
    const drawn = game?.isSettled ? undefined : draw?.ball;
    const news = past || game?.isBehind ? undefined : machine.news.get(position);
    return cup ? cupFigure(machine.spec, cup, { drawn, news, change: changes.get(position) }) : [];
  });
  const others = machine.shelfPositions ? 0 : summary.cup_count - figures.length;
  const isMarked = isWritten(machine.spec);
  const length = positions.length > 24 ? 'crowded' : positions.length > 8 && 'long';
  return [
    figures.length === 0 && !machine.shelfPositions && h('p.empty', {}, t('machine.noCups')),
    h('div.shelf', { class: [length, isMarked && 'marked'] }, figures),
    isMarked &&
      figures.length > 0 &&
      h('p.faint', {}, t('cup.marks'), ' ', machine.spec.facts?.board && t('cup.mirrors')),
    others > 0 && h('p.faint', {}, t('machine.moreCups', { n: others })),
  ];
}

/** What each ball means, where it always means the same. @param {Machine} machine */
export function ballKey({ spec }) {
  const meaning = spec.name === 'inverted' ? 'ball.adds' : 'ball.takes';
  const entry = (/** @type {string} */ move) =>
    h('li', {}, inlineBall(lookOf(spec, { position: '', balls: [] }, move)), t(meaning, { move }));
  return h('ul.key', {}, counting(spec)?.amounts.map(entry));
}
