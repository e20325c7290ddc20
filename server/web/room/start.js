// The room's own view: its game, and whom to play.

/** @import { Player } from './player.js' */
import { emblem } from '../boards/board.js';
import { address } from '../lib/address.js';
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { gameTitle, isSolitary, rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { resultOf } from './results.js';

export const LADDER = ['easy', 'medium', 'hard', 'best', 'random'];

/** @param {Player} player */
export function startView(player) {
  const [{ spec }, path] = [player.visit, roomPath(player.visit.roomName)];
  const sit = () => player.start('sit', { opponent: 'machine' });
  return h(
    'div.start',
    {},
    emblem(spec),
    h('h2', {}, gameTitle(spec)),
    button(t(isSolitary(spec) ? 'start.alone' : 'start.machine'), sit, { class: 'primary large' }),
    !isSolitary(spec) &&
      h(
        'div.opponents',
        { role: 'group', 'aria-label': t('start.others') },
        button(t('new.friend'), () => address.go({ new: 'friend' })),
        button(t('new.anyone'), () => address.go({ new: 'anyone' })),
        button(t('new.computer'), () => address.go({ new: 'computer' })),
        button(t('new.local'), () => address.go({ local: true })),
      ),
    h(
      'div.row.spectate',
      {},
      h('a.button.quiet', { href: `${path}/tv` }, t('watch')),
      h('a.button.quiet', { href: `${path}/watch` }, t('watch.match')),
      !isSolitary(spec) && h('a.button.quiet', { href: `${path}/standings` }, t('tournament.plain')),
    ),
    h('p', {}, rulesOf(spec)),
    lastGame(player),
    spec.facts?.board && h('a.button.quiet', { href: `/invent#${spec.text}` }, t('invent.change')),
  );
}

/** @param {Player} player */
function lastGame({ visit }) {
  if (!visit.own.last) return null;
  const { record, summary } = visit.own.last;
  const result = resultOf(visit.spec, record, summary.one_screen ? null : visit.seatAmong(record.visitors));
  return button(t('start.last', { result }), () => address.go({ game: record.id }), { class: 'quiet last-game' });
}
