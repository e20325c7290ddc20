// Usage: ./run.sh sweeps [--server BINARY] [--game SPEC@RULE] [--lessons N] [--postgres]
// How long a move in one room waits while another, with very many lessons, is copied, revised or deleted.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { cupmachine, visitor } from './cupmachine.js';
import { largeRoom } from './large_room.js';
import { quantile, round } from './measure.js';
import { startPostgres } from './postgres.js';
import { BINARY, start } from './serve.js';

const PAUSE_BETWEEN_MOVES_MS = 2;

const { values: options } = parseArgs({
  options: {
    server: { type: 'string', default: BINARY },
    game: { type: 'string', default: 'sticks@classic' },
    lessons: { type: 'string', default: '100000' },
    postgres: { type: 'boolean', default: false },
  },
});

/**
 * Plays for ever in a room of its own, and adds each move's round trip to `waits`.
 * @param {number} port
 * @param {number[]} waits
 */
async function keepPlaying(port, waits) {
  const rooms = cupmachine(port);
  const game = await rooms.create();
  const players = [await rooms.join(game, 0), await rooms.join(game, 1)];
  for (;;) {
    const [mover, sent] = [players[players[0].state.turn], performance.now()];
    const told = players.map((player) => new Promise((resolve) => (player.onState = resolve)));
    mover.take(1);
    await Promise.all(told);
    waits.push(performance.now() - sent);
    await sleep(PAUSE_BETWEEN_MOVES_MS);
  }
}

/** @param {string} folder */
const megabytes = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .reduce((sum, name) => sum + (fs.statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.size ?? 0), 0) / 1e6;

const { database, hostKey, early, token } = await largeRoom(options.server, options.game, +options.lessons);
const folder = fs.mkdtempSync(`${os.tmpdir()}/cupmachine-sweeps-`);
fs.copyFileSync(database, `${folder}/cupmachine.db`);
const postgres = options.postgres ? await startPostgres(folder) : null;
if (postgres) execFileSync(options.server, ['migrate', `${folder}/cupmachine.db`, '--db', postgres.url]);
// Otherwise the first commits would wait for the copy to reach the disk.
execFileSync('sync');
const server = await start(folder, options.server, postgres?.url);
const data = postgres ? `${folder}/postgres/base` : folder;

/** @type {number[]} */
const waits = [];
keepPlaying(server.port, waits);

const cleanupSteps = async () =>
  /cleanup_steps_total (\d+)/.exec(await (await fetch(`http://127.0.0.1:${server.port}/metrics`)).text())?.[1];

/**
 * Lasts until the cleanup behind the action has ended.
 * @param {string} action
 * @param {() => Promise<any>} act
 */
async function measure(action, act) {
  const [started, before] = [performance.now(), megabytes(data)];
  waits.length = 0;
  const answer = await act();
  const answerMs = performance.now() - started;
  for (let steps = null; steps !== (steps = await cleanupSteps());) await sleep(500);
  const sorted = Float64Array.from(waits).sort();
  const [p99Ms, longestMs] = [0.99, 1].map((share) => quantile(sorted, share));
  const totalMs = performance.now() - started;
  const figures = Object.entries({ answerMs, totalMs, p99Ms, longestMs, grownMb: megabytes(data) - before });
  console.log(JSON.stringify({ action, ...Object.fromEntries(figures.map(([name, value]) => [name, round(value)])) }));
  return answer;
}

const [host, trainer] = [await visitor(server.port), await visitor(server.port, undefined, token)];
await host.ask({ enter: { room: 'large', host_key: hostKey } });
await sleep(1000);
await measure('nothing', () => sleep(2000));
await measure('rewind', () => host.ask({ host: { rewind: { lesson: +options.lessons } } }));
const copy = await measure('copy', () => host.ask({ host: { copy: { key: 'k', name: 'copy' } } }));
await measure('undo', () => host.ask({ host: { undo_visitor: { visitor: early } } }));
await measure('reset', () => host.ask({ host: { reset: {} } }));
await measure('forget', () => trainer.ask({ forget: {} }));
await measure('delete', () => host.ask({ host: { delete: {} } }));
const copier = await visitor(server.port);
await copier.ask({ enter: { room: 'copy', host_key: copy.host_key } });
await measure('delete the copy', () => copier.ask({ host: { delete: {} } }));

await server.stop();
await postgres?.stop();
fs.rmSync(folder, { recursive: true });
process.exit();
