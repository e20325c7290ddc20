// The machine, beside a visitor's game.

/** @import { Showing } from '../room/showing.js' */
/** @import { Machine } from './model.js' */
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';
import { chart, figures } from './chart.js';
import { sharesFigure, weighingOf } from './shares.js';
import { ballKey, shelf } from './shelf.js';

/** @param {Machine} machine @param {Showing | null} game */
export function machinePanel(machine, game) {
  const draw = game?.draws.at(-1);
  return h(
    'section.card.machine',
    { 'aria-labelledby': 'machine-heading' },
    h('header.row.apart', {}, h('h2', { id: 'machine-heading' }, t('machine')), ballKey(machine)),
    machine.usesPatterns
      ? sharesFigure(machine.spec, draw ? weighingOf(draw) : null, game?.seat ?? 0)
      : shelf(machine, game),
    h('div.life', {}, figures(machine), machine.summary.games > 1 && chart(machine)),
    h(
      'details',
      {},
      h('summary', {}, t('machine.how')),
      h('p', {}, t(machine.usesPatterns ? 'machine.howPatterns' : 'machine.howCups')),
      h('p', {}, t(machine.strength?.exact ? 'machine.exactStrength' : 'machine.measuredStrength')),
      machine.summary.full && h('p', {}, t('machine.full')),
      h('p.faint', {}, t('machine.rule', { rule: machine.summary.rule })),
    ),
  );
}
