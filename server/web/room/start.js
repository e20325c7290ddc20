// Choosing an opponent, and waiting for one.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Player } from './player.js' */
import { emblem } from '../boards/board.js';
import { button, checkbox, copyable, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { qrCode, roomPath, sharedLink } from '../lib/links.js';
import { gameTitle, isSolitary, rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { playerName } from './results.js';

export const LADDER = ['easy', 'medium', 'hard', 'best', 'random'];

/** @type {Record<string, Wire.TimeControl>} */
const CLOCKS = {
  move: { each_move: { limit_ms: 30_000 } },
  quick: { total: { start_ms: 180_000, increment_ms: 2000 } },
  slow: { total: { start_ms: 600_000, increment_ms: 5000 } },
};

/** @param {Player} player */
export function startView(player) {
  const { spec } = player.visit;
  const sit = () => player.start('sit', { opponent: 'machine' });
  return h(
    'div.start',
    {},
    emblem(spec),
    h('h2', {}, gameTitle(spec)),
    h('p', {}, rulesOf(spec)),
    button(t(isSolitary(spec) ? 'start.alone' : 'start.machine'), sit, { class: 'primary large' }),
    !isSolitary(spec) && h('details', {}, h('summary', {}, t('start.others')), otherOpponents(player)),
    spec.facts?.board && h('a.button.quiet', { href: `/invent#${spec.text}` }, t('invent.change')),
  );
}

/** @param {Player} player */
function otherOpponents(player) {
  const submit = (/** @type {Record<string, string>} */ { opponent, seat, clock, rated }) => {
    const terms = { seat: seat ? Number(seat) : null, clock: CLOCKS[clock] ?? null, rated: Boolean(rated) };
    return opponent === 'friend' ? player.start('challenge', { terms }) : player.start('sit', { opponent, terms });
  };
  /** @type {Choice[]} */
  const opponents = [
    ['human', t('start.human')],
    ['friend', t('start.friend')],
    ...[...LADDER, 'machine'].map((name) => /** @type {Choice} */ ([name, playerName(name)])),
  ];
  /** @type {Choice[]} */
  const seats = [
    ['', t('start.anySeat')],
    ['0', t('start.first')],
    ['1', t('start.second')],
  ];
  /** @type {Choice[]} */
  const clocks = [
    ['', t('start.noClock')],
    ...Object.entries(CLOCKS).map(([name, clock]) => /** @type {Choice} */ ([name, clockText(clock)])),
  ];
  return form(
    'fields',
    submit,
    menu(t('start.opponent'), opponents, 'human', { name: 'opponent' }),
    menu(t('start.seat'), seats, '', { name: 'seat' }),
    menu(t('start.clock'), clocks, '', { name: 'clock' }),
    checkbox(t('start.rated'), { name: 'rated' }),
    h('button.primary', {}, t('start')),
  );
}

/** @param {Wire.TimeControl} clock */
export const clockText = (clock) =>
  'total' in clock
    ? `${clock.total.start_ms / 60_000} min + ${clock.total.increment_ms / 1000} s`
    : t('start.eachMove', { n: clock.each_move.limit_ms / 1000 });

/** @param {Player} player @param {{seek: Wire.Seek, request: Wire.Request}} waiting */
export function waitingView(player, { seek, request }) {
  const link = sharedLink(`${roomPath(player.visit.room.name)}?join=${seek.id}`);
  const isInvitation = 'challenge' in request && seek.to === null;
  return h(
    'div.start',
    {},
    isInvitation ? qrCode(link) : h('div.bouncing', {}, h('i'), h('i'), h('i')),
    h('h2', { role: 'status' }, t(isInvitation ? 'seek.invite' : seek.to ? 'seek.answer' : 'seek.anyone')),
    isInvitation && copyable(t('seek.link'), link),
    button(t('cancel'), () => player.stopWaiting()),
  );
}
