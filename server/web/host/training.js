// Having an agent train the machine.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
import { address } from '../lib/address.js';
import { button, field, form, menu } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { newKey } from '../lib/session.js';
import { counting, isSolitary } from '../lib/spec.js';
import { reading } from '../lib/timing.js';
import { t } from '../lib/words.js';
import { playerName } from '../room/results.js';
import { LADDER } from '../room/start.js';
import { configure } from './pace.js';
import { say } from './words.js';

const PACES_MS = /** @type {const} */ ({ slow: 2000, brisk: 300, flat: 0 });

/** @type {ReturnType<typeof reading<Wire.Reply>>} */
const scores = reading(300);

/** How far the training has come, while there is any. @param {Visit} visit */
export function progress(visit) {
  const { match: id, revision, session } = visit;
  if (id === null) return null;
  const series = scores(String(id), revision, () => session.ask({ get_series: { id } }))?.series;
  const count = series && { n: series.wins[0] + series.wins[1] + series.draws, of: series.games ?? 0 };
  return h(
    'div.banner',
    {},
    h('p', {}, count && h('b.below', {}, t('train.progress', count)), t('train.running')),
    series &&
      series.pace_ms > 0 &&
      !address.has('training') &&
      button(t('watch'), () => address.go({ training: true })),
    button(t('train.stop'), () => visit.try({ stop_match: {} })),
  );
}

/** @param {Visit} visit */
export function training(visit) {
  if (visit.match !== null) return progress(visit);
  const agents = [...(counting(visit.spec) ? ['perfect'] : []), ...LADDER, 'machine'];
  const trainers = agents.map((name) => /** @type {Choice} */ ([name, playerName(name)]));
  const speeds = /** @type {const} */ (['slow', 'brisk', 'flat']).map(
    (speed) => /** @type {Choice} */ ([String(PACES_MS[speed]), t(`train.${speed}`)]),
  );
  return form(
    'fields',
    (fields) => start(visit, fields),
    !isSolitary(visit.spec) && menu(t('start.opponent'), trainers, agents[0], { name: 'agent' }),
    field(t('tab.games'), { name: 'games', type: 'number', min: 1, max: 100_000, value: 30, required: true }),
    menu(t('train.speed'), speeds, String(PACES_MS.brisk), { name: 'pace' }),
    h('button.primary', {}, visit.room.settings.pace === 'paused' ? say('train.resume') : t('train.start')),
  );
}

/** @param {Visit} visit @param {Record<string, string>} fields */
async function start(visit, { agent, games, pace }) {
  if (visit.room.settings.pace === 'paused' && !(await configure(visit, 'pace', 'free'))) return;
  const seat = visit.room.settings.machine_seat;
  const players = !agent ? ['machine'] : seat === 'second' ? [agent, 'machine'] : ['machine', agent];
  const order = { key: newKey(), players, games: Number(games), pace_ms: Number(pace), swap: seat === 'alternate' };
  const reply = await visit.try({ start_match: order });
  if (!reply?.match_started.running) return;
  visit.setMatch(reply.match_started.id);
  if (order.pace_ms > 0) address.go({ training: true });
}
