// The host's form for a new tournament.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
/** @import { LatestTournament } from './latest.js' */
import { button, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { newKey } from '../lib/session.js';
import { t } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { Chooser } from '../watch/chooser.js';
import { say, timeLimit } from './words.js';

const LIMITS_MS = [1000, 5000, 15_000, 30_000, 60_000, 300_000];
const FORMATS = /** @type {const} */ (['round_robin', 'gauntlet']);
const WATCHED_PACE_MS = 600;
/** A person needs longer than a bot to find the page again. */
const WAIT_MS = 60_000;

/** @param {Visit} visit @param {LatestTournament} latest */
export function creation(visit, latest) {
  const chooser = new Chooser(visit);
  /** @type {string[]} */
  let players = [];
  let key = newKey();
  const create = async (/** @type {Record<string, string>} */ { games, limit, pace, format }) => {
    const [games_each, move_ms, pace_ms] = [games, limit, pace].map(Number);
    const times = { move_ms, first_move_ms: move_ms + WAIT_MS / 2, wait_ms: WAIT_MS, pace_ms };
    if (!(await latest.send({ create_tournament: { key, players, format, games_each, ...times } }))) return;
    [players, key] = [[], newKey()];
  };
  const entrant = (/** @type {string} */ spec, /** @type {number} */ place) =>
    button(`${playerName(spec)} ×`, () => players.splice(place, 1), {
      'aria-label': say('create.remove', { name: playerName(spec) }),
    });
  const choices = (/** @type {(string | number)[][]} */ pairs) =>
    pairs.map(([value, label]) => /** @type {Choice} */ ([String(value), label]));

  return () =>
    h(
      'section.card.stack',
      {},
      h('h2', {}, say('create')),
      h('p.faint', {}, say('create.lead')),
      chooser.view((spec) => players.includes(spec) || players.push(spec)),
      h('div.row.entered', {}, players.map(entrant)),
      form(
        'fields',
        create,
        field(say('create.games'), {
          name: 'games',
          type: 'number',
          min: 2,
          max: 10_000,
          step: 2,
          value: 2,
          required: true,
        }),
        menu(say('create.limit'), choices(LIMITS_MS.map((ms) => [ms, timeLimit(ms)])), '30000', { name: 'limit' }),
        menu(say('create.format'), choices(FORMATS.map((format) => [format, say(format)])), FORMATS[0], {
          name: 'format',
        }),
        menu(
          say('create.pace'),
          choices([
            [WATCHED_PACE_MS, say('create.watchable')],
            [0, t('train.flat')],
          ]),
          String(WATCHED_PACE_MS),
          { name: 'pace' },
        ),
        h('button.primary', {}, say('create.submit')),
      ),
    );
}
