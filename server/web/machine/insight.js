// One thing that the visitor's game taught the machine.

/** @import { Spec } from '../lib/spec.js' */
import { smallBoard } from '../boards/board.js';
import { h } from '../lib/dom.js';
import { isSolitary } from '../lib/spec.js';
import { percent, t } from '../lib/words.js';
import { expectation } from './why.js';

const NOTABLE_SHARE = 0.05;

/** @param {Spec} spec @param {Wire.Insight} insight */
export function insightInWords(spec, { moves_before, before, after, preferred }) {
  const values = { n: moves_before + 1, move: before.move };
  const played = t(isSolitary(spec) ? 'insight.attempt' : 'insight.played', values);
  const kept = after.share > before.share + NOTABLE_SHARE ? 'insight.surer' : 'insight.still';
  return `${played} ${t(preferred.move === before.move ? kept : 'insight.prefers', { move: preferred.move })}`;
}

/** @param {Spec} spec @param {Wire.Insight} insight @param {number} nearSeat */
export function insightFigure(spec, insight, nearSeat) {
  const { position, seat, before, after, preferred } = insight;
  const now = preferred.move === after.move ? [after] : [after, preferred];
  const shares = { seat, drawn: preferred.move, of: new Map(now.map(({ move, share }) => [move, share])) };
  const row = (/** @type {string} */ when, /** @type {Wire.Opinion} */ { move, share, value, proven }) =>
    h(
      'tr',
      {},
      h('td.faint', {}, when),
      h('th', {}, move),
      h('td', {}, percent(share)),
      h('td', {}, expectation(spec, value, proven)),
    );
  return h(
    'section.insight',
    {},
    h('h3', {}, t('insight')),
    h('p', {}, insightInWords(spec, insight)),
    smallBoard({ spec, position, shares, seat: nearSeat }),
    h(
      'table.opinions',
      {},
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          ['', '', t('why.chance'), t('why.expects')].map((text) => h('th', {}, text)),
        ),
      ),
      h(
        'tbody',
        {},
        row(t('insight.before'), before),
        now.map((opinion) => row(t('insight.now'), opinion)),
      ),
    ),
  );
}
