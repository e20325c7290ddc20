// The machine, beside a visitor's game.

/** @import { Showing } from '../room/showing.js' */
/** @import { Machine } from './model.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { readSpec } from '../lib/spec.js';
import { signed, t } from '../lib/words.js';
import { chart, figures } from './chart.js';
import { insightFigure } from './insight.js';
import { levelView, trainersView } from './level.js';
import { sharesFigure, weighingOf } from './shares.js';
import { ballKey, shelf, shelfPages } from './shelf.js';

/** What a drawn ball gains after a win, a draw and a loss. @type {Record<string, Record<string, number>>} */
const REWARDS = { classic: { win: 1, draw: 0, loss: -1 }, menace: { win: 3, draw: 1, loss: -1 } };

/** @param {string} page */
const besideRoom = (page) => `/r/${location.pathname.split('/')[2]}/${page}`;

/** @param {Machine} machine @param {Showing | null} game */
export function machinePanel(machine, game) {
  const insight = machine.insightOf(game?.lesson);
  return h(
    'section.card.machine',
    { 'aria-labelledby': 'machine-heading' },
    h('header.row.apart', {}, h('h2', { id: 'machine-heading' }, t('machine')), ballKey(machine)),
    insight && insightFigure(machine.spec, insight, game?.seat ?? 0),
    machine.usesPatterns ? draws(machine, game, Boolean(insight)) : [shelf(machine, game), shelfPages(machine)],
    h(
      'div.life',
      {},
      levelView(machine),
      figures(machine),
      machine.summary.games > 1 && chart(machine),
      trainersView(machine),
    ),
    h(
      'details',
      {},
      h('summary', {}, t('machine.how')),
      h('p', {}, howItLearns(machine.summary.rule)),
      h('p', {}, t('machine.howLevel')),
      !machine.isRated && h('p', {}, t(machine.strength?.exact ? 'machine.exactStrength' : 'machine.measuredStrength')),
      machine.summary.full && h('p', {}, t('machine.full')),
      h('p.faint', {}, t('machine.rule', { rule: machine.summary.rule })),
      !machine.usesPatterns && h('p', {}, h('a', { href: besideRoom('print') }, t('machine.print'))),
      h('p', {}, h('a', { href: besideRoom('tree') }, t('machine.tree'))),
    ),
  );
}

/** The last draw, or the reasons for any of this game's. @param {Machine} machine @param {Showing | null} game @param {boolean} hasInsight */
function draws({ spec, explainer }, game, hasInsight) {
  const last = game?.draws.at(-1);
  if (!game || !last) return game && !game.isOver && sharesFigure(spec, null);
  const [seat, at] = [game.seat ?? 0, game.explained];
  if (at === null) {
    const explain = () => {
      explainer.forget();
      game.explained = game.draws.length - 1;
    };
    // In a rated game its plans would be a hint.
    const mayAsk = !game.table.rated || game.isOver;
    return [
      !hasInsight && sharesFigure(spec, weighingOf(last), seat),
      mayAsk && button(t('why.ask', { move: last.drawn.ball }), explain, { class: 'ask-why' }),
    ];
  }
  const { drawn, ...led } = game.draws[at];
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to) =>
    button(sign, () => game.draws[to] && (game.explained = to), {
      'aria-label': label,
      'aria-disabled': !game.draws[to],
    });
  return [
    h(
      'div.row.stepper',
      {},
      step('‹', t('replay.previous'), at - 1),
      h('h3', {}, t('why.move', { n: led.moves.length + 1, move: drawn.ball })),
      step('›', t('replay.next'), at + 1),
      button('×', () => (game.explained = null), { 'aria-label': t('back'), class: 'quiet' }),
    ),
    explainer.view({ ...led, move: drawn.ball }, seat),
  ];
}

/** @param {string} rule */
export function howItLearns(rule) {
  const { name, options } = readSpec(rule);
  if (name === 'thinker') return t('machine.howThinker');
  if (name === 'gardner') return t('machine.howGardner');
  if (!REWARDS[name]) return t('machine.howPatterns');
  if (rule === 'classic') return t('machine.howCups');
  const rewards = Object.entries(REWARDS[name]).map(([result, usual]) => [
    result,
    signed(Number(options[result] ?? usual)),
  ]);
  return t('machine.howRewards', Object.fromEntries(rewards));
}
