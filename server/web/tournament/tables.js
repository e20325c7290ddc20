// A ranking and its cross table, of a tournament or of the machines' league.

/** @import { Child } from '../lib/dom.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';
import { number, signed, t } from '../lib/words.js';
import { say } from './words.js';

useStyle('tournament/style.css');

/** @param {number[]} results */
const points = ([wins, draws]) => wins + draws / 2;
/** @param {number[]} results */
export const gamesIn = ([wins, draws, losses]) => wins + draws + losses;

/** @param {Wire.Entrant[]} entrants @param {(entrant: Wire.Entrant, place: number) => [name: Child, note: Child]} label */
export function ranking(entrants, label) {
  const reach = Math.max(1, ...entrants.flatMap(({ elo }) => (elo ? [-elo.low, elo.high] : [])));
  const row = (/** @type {Wire.Entrant} */ entrant, /** @type {number} */ place) => {
    const [{ rank, total, elo }, [name, note]] = [entrant, label(entrant, place)];
    return h(
      'tr',
      { key: entrant.number },
      h('td.rank', {}, gamesIn(total) > 0 && rank),
      h('th', { scope: 'row' }, h('bdi', {}, name), h('small.below', {}, note)),
      h('td', {}, h('b', {}, number(points(total))), h('small', {}, ` / ${number(gamesIn(total))}`)),
      h('td.elo', {}, elo && [h('span', {}, signed(elo.value)), interval(elo, reach)]),
    );
  };
  const headings = ['#', t('ranks.player'), say('points'), say('elo')].map((heading) => h('th', {}, heading));
  return h('table.ranking', {}, h('thead', {}, h('tr', {}, headings)), h('tbody', {}, entrants.map(row)));
}

/** The interval in figures, over a bar on a scale that all rows share. @param {Wire.Elo} elo @param {number} reach */
function interval({ low, high }, reach) {
  const share = (/** @type {number} */ span) => `${(50 * span) / reach}%`;
  const bar = h('i', { style: { 'margin-left': share(reach + low), width: share(high - low) } });
  return h('small.interval', {}, `${signed(low)} … ${signed(high)}`, bar);
}

/** Letters, since entrants who are level share a rank. @param {number} place @returns {string} */
const letter = (place) =>
  (place >= 26 ? letter(Math.floor(place / 26) - 1) : '') + String.fromCharCode(65 + (place % 26));

/**
 * @param {Wire.Entrant[]} entrants @param {(entrant: Wire.Entrant) => string} nameOf
 * @param {(one: Wire.Entrant, other: Wire.Entrant) => unknown} open What pressing a result does.
 */
export function crossTable(entrants, nameOf, open) {
  const cell = (/** @type {Wire.Entrant} */ entrant, /** @type {number[]} */ results, /** @type {number} */ column) => {
    const [[wins, , losses], other] = [results, entrants[column]];
    const lead = other === entrant ? 'own' : wins > losses ? 'ahead' : wins < losses && 'behind';
    const score = number(points(results));
    const label = say('cross.cell', { one: nameOf(entrant), other: nameOf(other), score, n: gamesIn(results) });
    const opener =
      gamesIn(results) > 0 && button(score, () => open(entrant, other), { 'aria-label': label, title: label });
    return h('td.cross', { class: lead }, opener);
  };
  const row = (/** @type {Wire.Entrant} */ entrant, /** @type {number} */ place) =>
    h(
      'tr',
      { key: entrant.number },
      h('th', { scope: 'row' }, h('small', {}, `${letter(place)} `), h('bdi', {}, nameOf(entrant))),
      entrant.against.map((results, column) => cell(entrant, results, column)),
    );
  const headings = entrants.map((entrant, place) => h('th.cross', { title: nameOf(entrant) }, letter(place)));
  return h(
    'div.wide',
    { tabindex: 0, role: 'region', 'aria-label': say('cross') },
    h('table.crossed', {}, h('thead', {}, h('tr', {}, h('td'), headings)), h('tbody', {}, entrants.map(row))),
  );
}
