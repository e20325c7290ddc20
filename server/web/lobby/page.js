// The front page: the visitor's games, pairing, the rooms, a way in by code, and making a room.

import { emblem } from '../boards/board.js';
import { button, field, form } from '../lib/controls.js';
import { answers, describe } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { IDENTITY_PATH, saveReminder } from '../lib/identity.js';
import { lazy } from '../lib/lazy.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { attempt, notify } from '../lib/notices.js';
import { focusSoon, redraw } from '../lib/screen.js';
import { Session } from '../lib/session.js';
import { GAMES, gameTitle, needsFacts, readSpec } from '../lib/spec.js';
import { hostKeys } from '../lib/storage.js';
import { known, t } from '../lib/words.js';
import { cupFigure } from '../machine/cup.js';
import { levelInWords } from '../machine/level.js';
import { Agenda } from './agenda.js';
import { roomForm } from './making.js';
import { pairing } from './pairing.js';
import { GamePicker } from './picker.js';

const PAGE = 60;

const watching = lazy(() => import('../watch/front.js'));

export default function lobbyPage() {
  /** @type {Wire.Reply['rooms']} */
  let page = { rooms: [], next: null };
  /** @type {string | null} */
  let after = null;
  const list = async (/** @type {import('../lib/session.js').Ask} */ ask) => {
    page = (await ask({ list_rooms: { after, limit: PAGE, live: true } })).rooms;
  };
  const turnTo = (/** @type {string | null} */ name) => {
    after = name;
    attempt(list(session.ask));
  };
  const session = new Session({
    arrive: async (ask) => void (await Promise.all([list(ask), agenda.read(ask)])),
    hear({ rooms }) {
      if (!rooms) return;
      page = rooms;
      // Someone has come or gone, perhaps to make a move.
      agenda.refresh();
    },
  });
  /** @type {Agenda} */
  const agenda = new Agenda(session);
  /** @type {ReturnType<typeof answers<import('../lib/spec.js').Spec>>} */
  const described = answers(4 * PAGE);
  const card = (/** @type {Wire.RoomListing} */ listing) => {
    const spec = readSpec(listing.game);
    const question = spec.name === 'file' ? { room: listing.name } : { game: spec.text };
    const read = async () => (await describe(session.ask, question)).spec;
    const level = page.machines?.find(({ room }) => room === listing.name)?.level;
    return roomCard(listing, (needsFacts(spec) && described(JSON.stringify(question), read)) || spec, level);
  };
  const picker = new GamePicker(session.ask);
  followLink();

  return () =>
    frame(
      session,
      { kind: 'lobby', title: agenda.title, tools: session.me && ownName(session.me) },
      agenda.view(),
      hero(),
      h(
        'div.now',
        {},
        pairing(page.rooms),
        h('section.card.live-game', {}, page.rooms.length > 0 && watching()?.liveGame(page.rooms)),
      ),
      h(
        'div.lobby-columns',
        {},
        h(
          'section.stack',
          {},
          hosted(),
          h('h2', {}, t('lobby.rooms')),
          h('ul.rooms', {}, [...page.rooms].sort(byInterest).map(card)),
          h(
            'div.row',
            {},
            after !== null && button(t('back'), () => turnTo(null)),
            page.next !== null && button(t('lobby.more'), () => turnTo(page.next)),
          ),
        ),
        h('div.stack', {}, teaching(), invitation(), roomForm(session, picker.parts())),
      ),
    );
}

function followLink() {
  const trouble = known('code', new URLSearchParams(location.search).get('code') ?? '');
  if (trouble) notify(trouble);
  if (location.hash === '#new') {
    redraw(() => document.getElementById('new')?.scrollIntoView());
    focusSoon('#new input');
  }
  history.replaceState(null, '', '/');
}

function hero() {
  const join = (/** @type {Record<string, string>} */ { code }) =>
    location.assign(`/j/${code.replace(/[^a-z]/gi, '') || '-'}`);
  const code = { name: 'code', required: true, maxlength: 12, autocapitalize: 'characters', spellcheck: 'false' };
  const example = (/** @type {string} */ position, /** @type {number[]} */ counts, /** @type {string} */ drawn) => {
    const balls = counts.map((count, index) => ({ move: String(index + 1), count }));
    return cupFigure(readSpec('sticks'), { position, balls }, { drawn: drawn || undefined });
  };
  return h(
    'section.hero',
    {},
    h(
      'div.stack',
      {},
      h('h1', {}, t('lobby.title')),
      h('p', {}, t('lobby.lead')),
      form('inline join', join, field(t('join.code'), code), h('button.primary', {}, t('join'))),
    ),
    h(
      'div.examples',
      { 'aria-hidden': true },
      example('8', [1, 8], '2'),
      example('5', [3, 4], ''),
      example('4', [7, 1], '1'),
    ),
  );
}

/** @param {Wire.Welcome} me */
const ownName = ({ name }) => h('a.button.quiet.me', { href: IDENTITY_PATH, title: t('me') }, h('span', {}, name));

const teaching = () =>
  h('section.card.stack', {}, h('p', {}, t('teach.lead')), h('a.button', { href: '/lessons' }, t('teach')));

const invitation = () =>
  h('section.card.stack', {}, h('p', {}, t('invent.lead')), h('a.button', { href: '/invent' }, t('invent')));

function hosted() {
  const link = (/** @type {string} */ room) => h('a.button', { href: roomPath(room) }, roomTitle(room));
  const rooms = hostKeys.rooms();
  return rooms.length > 0 && [h('h2', {}, t('lobby.hosted')), h('div.row', {}, rooms.map(link)), saveReminder()];
}

/** The rooms that every server has come first, from the simplest game on. @param {Wire.RoomListing} one @param {Wire.RoomListing} other */
function byInterest(one, other) {
  const place = (/** @type {Wire.RoomListing} */ { name }) =>
    GAMES.includes(name) ? GAMES.indexOf(name) : GAMES.length;
  return place(one) - place(other);
}

/** @param {Wire.RoomListing} listing @param {import('../lib/spec.js').Spec} spec @param {Wire.Level} [level] */
function roomCard({ name, game, lessons, visitors, seeks }, spec, level) {
  const notes = [name !== game && gameTitle(spec), lessons > 0 ? t('lessons', { n: lessons }) : t('lobby.untrained')];
  const crowd = [t('people.here', { n: visitors }), seeks > 0 && t('lobby.waiting', { n: seeks })];
  return h(
    'li',
    { key: name },
    h(
      'a.card',
      { href: roomPath(name) },
      emblem(spec),
      h('h3', {}, name === game ? gameTitle(spec) : name),
      h('p.faint', {}, notes.filter(Boolean).join(' · ')),
      level && lessons > 0 && h('p.reached', {}, levelInWords(level)),
      visitors > 0 && h('p.crowd', {}, crowd.filter(Boolean).join(' · ')),
    ),
  );
}
