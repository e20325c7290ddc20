// Opening or pasting a record, and reviewing one of its games. The tab keeps that game, so a reload returns to it.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Ask } from '../lib/session.js' */
import { address } from '../lib/address.js';
import { button, form, menu, withValue } from '../lib/controls.js';
import { describe } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { attempt } from '../lib/notices.js';
import { Session } from '../lib/session.js';
import { GAMES, gameName, readSpec } from '../lib/spec.js';
import { inTab } from '../lib/storage.js';
import { Showing } from '../room/showing.js';
import { stepByKeys } from '../watch/stage.js';
import { readRecords } from './records.js';
import { Study } from './study.js';
import { studyView } from './view.js';
import { say } from './words.js';

export default function openingPage() {
  const session = new Session({ arrive: async () => {}, hear() {} });
  const { ask } = session;
  /** @type {{file: Blob, first: number, page: Wire.Reply['records']} | null} */
  let listing = null;
  /** @type {{record: Wire.ReadRecord, study: Study} | null} */
  let opened = null;
  let [game, pasted] = ['reversi', ''];

  const open = async (/** @type {Wire.ReadRecord} */ record) => {
    const study = await attempt(studyOf(ask, record));
    if (!study) return;
    opened = { record, study };
    inTab.set('record', JSON.stringify(record));
    if (!address.has('game')) address.go({ game: true });
  };
  const read = async (/** @type {Blob} */ file, first = 0) => {
    const page = await attempt(readRecords(ask, file, { game, first }));
    listing = page && { file, first, page };
    if (page?.records.length === 1 && page.problems.length === 0 && first === 0) open(page.records[0]);
  };
  const kept = address.has('game') && inTab.get('record');
  if (kept) open(JSON.parse(kept));
  stepByKeys(() => opened?.study.game ?? null);

  const entry = () => {
    const onchange = (/** @type {Event} */ event) => {
      const input = /** @type {HTMLInputElement} */ (event.currentTarget);
      if (input.files?.[0]) read(input.files[0]);
      input.value = '';
    };
    const games = GAMES.map((name) => /** @type {Choice} */ ([name, gameName(readSpec(name))]));
    const text = { rows: 5, required: true, spellcheck: 'false', placeholder: 'f5d6c3d3c4…', value: pasted };
    return h(
      'section.card.stack.opening',
      {},
      h('h1', {}, say('open')),
      h('p.faint', {}, say('formats')),
      menu(say('game'), games, game, { onchange: withValue((chosen) => (game = chosen)) }),
      h('label.field', {}, h('span', {}, say('file')), h('input', { type: 'file', onchange })),
      form(
        'stack',
        () => read(new Blob([pasted])),
        h(
          'label.field',
          {},
          h('span', {}, say('paste')),
          h('textarea', { ...text, oninput: withValue((typed) => (pasted = typed)) }),
        ),
        h('button.primary', {}, say('read')),
      ),
      listing && gamesOf(listing.page, open),
      listing?.page.next && button(say('more'), () => listing && read(listing.file, listing.page.next ?? 0)),
    );
  };

  return () => {
    const shown = address.has('game') && opened;
    const content = shown
      ? studyView(
          shown.study,
          { name: 'game', texts: async () => shown.record },
          button(say('open'), () => address.go({})),
        )
      : entry();
    return frame(session, { title: say('open'), kind: 'review' }, content);
  };
}

/** @param {Wire.Reply['records']} page @param {(record: Wire.ReadRecord) => unknown} open */
function gamesOf({ records, problems }, open) {
  const line = (/** @type {Wire.ReadRecord} */ record) =>
    h(
      'li',
      {},
      h('span', {}, namesOf(record).join(' – '), h('small.below', {}, say('moves', { n: record.played.moves.length }))),
      button(say('read'), () => open(record), { class: 'quiet' }),
    );
  const trouble = records.length === 0 ? say('nothing') : problems.length > 0 && say('skipped', { n: problems.length });
  return [
    trouble &&
      h(
        'div.problem',
        { role: 'alert' },
        h('p', {}, trouble),
        problems.map((problem) => h('p.faint', { lang: 'en' }, problem)),
      ),
    h('ul.list', {}, records.map(line)),
  ];
}

/** @param {Wire.ReadRecord} record */
const namesOf = ({ players }) => players.map((name, seat) => name ?? say(seat === 0 ? 'first' : 'second'));

/** @param {Ask} ask @param {Wire.ReadRecord} record */
async function studyOf(ask, record) {
  const { played, winner, ending } = record;
  const { spec } = await describe(ask, { game: played.game });
  const { state, plies } = (await ask({ describe_game: { ...played, plies: true } })).game_description;
  if (!spec || !state) return null;
  const players = namesOf(record);
  const unstored = { id: 0, number: 0, finished_at_ms: 0, match_id: null, lesson: null, no_lesson: null, left: null };
  const seats = { players, visitors: players.map(() => null), movers: plies.map(({ seat }) => seat) };
  const end = {
    position: state.position,
    score: state.score,
    winner,
    ending: ending ?? '',
    rated: false,
    assisted: false,
  };
  return new Study(
    ask,
    spec,
    Showing.ofRecord({ ...played, ...unstored, ...seats, ...end }, plies),
    played.start ?? null,
  );
}
