// Picking the players of a match. Choosing the second one starts it.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
import { address } from '../lib/address.js';
import { button, field, segments, toggle, withValue } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { roomPath } from '../lib/links.js';
import { newKey } from '../lib/session.js';
import { isSolitary } from '../lib/spec.js';
import { playerName } from '../room/results.js';
import { Chooser } from './chooser.js';
import { quietVisit, spectatorFrame } from './frame.js';
import { roomMenu } from './rooms.js';
import { say } from './words.js';

const PACES_MS = /** @type {const} */ ({ slow: 2500, normal: 1000, fast: 250 });
const USUAL_GAMES = 10;
const MOST_GAMES = 1000;
/** The second half of a double click must not choose the opponent. */
const DOUBLE_CLICK_MS = 350;
const YOU = 'you';

/** @typedef {{pace: string, games: string, teach: boolean, onTv: boolean}} Terms */

/** @param {string} room */
export default function pickerPage(room) {
  const visit = quietVisit(room);
  const chooser = new Chooser(visit);
  /** @type {Terms} */
  const terms = {
    pace: String(address.number('pace') ?? PACES_MS.normal),
    games: String(address.number('games') ?? USUAL_GAMES),
    teach: false,
    onTv: false,
  };
  let [isStarting, chosenAt] = [false, -Infinity];
  addEventListener('pageshow', () => (isStarting = false));

  const choose = async (/** @type {string} */ player) => {
    const first = address.get('first');
    if (isStarting || (player === first && performance.now() - chosenAt < DOUBLE_CLICK_MS)) return;
    chosenAt = performance.now();
    if (first === null && !isSolitary(visit.spec)) return address.amend({ first: player });
    isStarting = true;
    const path = await start(visit, first === null ? [player] : [first, player], terms);
    if (path === null) isStarting = false;
    else location.assign(roomPath(visit.roomName) + path);
  };

  return () =>
    spectatorFrame(visit, 'watch', () => {
      const [first, isAlone] = [address.get('first'), isSolitary(visit.spec)];
      const you = !isAlone && button(say('pick.you'), () => choose(YOU), { class: 'more', disabled: first === YOU });
      const name = first === YOU ? say('pick.you') : playerName(first ?? '');
      return h(
        'div.picker',
        {},
        h(
          'section.card.stack',
          {},
          h(
            'header.row.apart',
            {},
            h(
              'h2',
              { role: 'status' },
              say(isAlone ? 'pick.only' : first === null ? 'pick.first' : 'pick.second', { name }),
            ),
            first !== null && button(say('pick.change'), () => address.amend({ first: null }), { class: 'quiet' }),
          ),
          chooser.view(choose, you),
        ),
        termsView(visit, terms),
      );
    });
}

/** @param {Visit} visit @param {Terms} terms */
function termsView(visit, terms) {
  const speeds = /** @type {const} */ (['slow', 'normal', 'fast']).map(
    (speed) => /** @type {Choice} */ ([String(PACES_MS[speed]), say(`pick.${speed}`)]),
  );
  const keep = (/** @type {Partial<Terms>} */ chosen) => {
    Object.assign(terms, chosen);
    address.amend(chosen);
  };
  const oninput = withValue((games) => keep({ games }));
  return h(
    'section.card.stack',
    {},
    segments(say('pick.speed'), speeds, terms.pace, (pace) => keep({ pace })),
    h(
      'div.fields',
      {},
      field(say('pick.games'), { type: 'number', min: 1, max: MOST_GAMES, value: terms.games, oninput }),
      roomMenu(visit, 'watch'),
    ),
    visit.isHost
      ? [
          toggle(say('pick.teach'), terms.teach, () => (terms.teach = !terms.teach)),
          toggle(say('pick.onTv'), terms.onTv, () => (terms.onTv = !terms.onTv)),
        ]
      : h('p.faint', {}, say('pick.teachesNothing')),
  );
}

/** Gives the path within the room at which to go on, or null if refused. @param {Visit} visit @param {string[]} players @param {Terms} terms */
async function start(visit, players, { pace, games, teach, onTv }) {
  const seat = players.indexOf(YOU);
  if (seat >= 0) {
    const reply = await visit.try({ sit: { key: newKey(), opponent: players[1 - seat], terms: { seat } } });
    return reply && `?game=${reply.seated.table.id}`;
  }
  if (onTv) return (await visit.try({ configure: { setting: 'exhibition', value: players.join(' vs ') } })) && '/tv';
  const count = Math.min(Math.max(1, Math.round(Number(games))), MOST_GAMES);
  const order = { key: newKey(), players, games: count, pace_ms: Number(pace), swap: true, teach };
  const reply = await visit.try({ start_match: order });
  return reply && `/match/${reply.match_started.id}`;
}
