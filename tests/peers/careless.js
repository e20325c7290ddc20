// Usage: ./run.sh careless [--server BINARY] [--lessons N] [SCENE...]
// How long a class waits for `medium` to move at Kalah, alone and beside one careless visitor in other rooms.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { visitor } from './cupmachine.js';
import { largeRoom } from './large_room.js';
import { quantile, round, rssKiB } from './measure.js';
import { BINARY, start } from './serve.js';

const PUPILS = 30;
/** A pupil's pause before a move, on average. */
const PAUSE_MS = 300;
const SCENE_MS = 6000;
const BEST = 'best:time=2s';

const { values: options, positionals: named } = parseArgs({
  options: { server: { type: 'string', default: BINARY }, lessons: { type: 'string', default: '32000' } },
  allowPositionals: true,
});
const { database, hostKey, early } = await largeRoom(options.server, 'reversi@patterns', +options.lessons);
const folder = fs.mkdtempSync(`${os.tmpdir()}/cupmachine-careless-`);
fs.copyFileSync(database, `${folder}/cupmachine.db`);
execFileSync('sync');
const server = await start(folder, options.server);
let keys = 0;

/** @typedef {Awaited<ReturnType<typeof visitor>>} Visitor */
/** @type {Visitor[]} */
const careless = [];

/** @param {string} room @param {string} [key] The host's. */
async function enter(room, key) {
  const self = await visitor(server.port);
  await self.ask({ enter: { room, host_key: key } });
  return self;
}

/** Enters for one scene. @param {string} room @param {string} [key] */
const intrude = async (room, key) => careless[careless.push(await enter(room, key)) - 1];

/** @param {Visitor} self @param {string} opponent @param {number} seat */
const sit = (self, opponent, seat) => self.ask({ sit: { key: `${++keys}`, opponent, terms: { seat } } });

/** Plays for ever, and adds the wait for each answer of `medium`. @param {number[]} waits */
async function pupil(waits) {
  const self = await enter('kalah');
  for (;;) {
    let { id: table, version, turn } = (await sit(self, 'medium', 0)).table;
    while (turn) {
      await sleep(2 * PAUSE_MS * Math.random());
      let since = performance.now();
      self.send({ move: { table, version, move: turn.legal[Math.floor(Math.random() * turn.legal.length)] } });
      ({ version, turn } = await new Promise((resolve) => {
        self.onMessage = ({ event }) => {
          if (event?.moved?.seat === 1) waits.push(-since + (since = performance.now()));
          if (event?.moved && event.moved.turn?.seat !== 1) resolve(event.moved);
        };
      }));
    }
  }
}

/** @param {string} room @param {string[]} players @param {string} [key] */
const match = async (room, players, key) =>
  (await intrude(room, key)).ask({ start_match: { key: `${++keys}`, players, games: 10_000, pace_ms: 0 } });

/** @param {number} times @param {(number: number) => Promise<unknown>} act */
async function repeat(times, act) {
  for (let number = 0; number < times; number++) await act(number);
}

/** Makes a room, teaches its machine one lesson, and leaves it paused with a game open. @param {number} number */
async function abandonRoom(number) {
  const self = await visitor(server.port);
  const name = `left-${number}`;
  const made = await self.ask({ create_room: { key: 'k', name, game: 'reversi', rule: 'patterns' } });
  await self.ask({ enter: { room: name, host_key: made.host_key } });
  const ended = new Promise((resolve) => (self.onMessage = ({ event }) => event?.match_ended && resolve(null)));
  await self.ask({ start_match: { key: 'm', players: ['machine', 'random'], games: 1, pace_ms: 0 } });
  await ended;
  await sit(self, 'machine', 0);
  await self.ask({ configure: { setting: 'pace', value: 'paused' } });
  self.ws.close();
}

/** Each lasts until it is done, or for `SCENE_MS` if that is longer. Those whose searches outlive them come last. */
const SCENES = {
  alone: async () => {},
  undo: async () => (await intrude('large', hostKey)).ask({ host: { undo_visitor: { visitor: early } } }),
  past: () =>
    repeat(5, async (number) => {
      const askers = await Promise.all([1, 2, 3, 4].map(() => intrude('large')));
      const lesson = Math.floor((+options.lessons * (number + 1)) / 5.5);
      await Promise.all(askers.map((asker) => asker.ask({ get_past_machine: { lesson, limit: 1 } })));
    }),
  async polling() {
    await match('large', ['machine', 'random'], hostKey);
    const url = `http://127.0.0.1:${server.port}/api/v1/rooms/large/machine?limit=1`;
    await repeat(SCENE_MS / 50, () => Promise.all([fetch(url).then((answer) => answer.text()), sleep(50)]));
  },
  async sweeps() {
    const host = await intrude('large', hostKey);
    await repeat(3, (number) => host.ask({ host: { rewind: { lesson: +options.lessons - 1 - number } } }));
    await host.ask({ host: { copy: { key: 'k', name: 'copy' } } });
    await host.ask({ host: { delete: {} } });
  },
  rooms: () => repeat(1000, abandonRoom),
  twoMatches: () => repeat(2, () => match('reversi', [BEST, BEST])),
  fourMatches: () => repeat(2, () => match('bohnenspiel', [BEST, BEST])),
  async tables() {
    const self = await intrude('dots');
    await repeat(50, () => sit(self, BEST, 1));
  },
};

/** @type {number[]} */
const waits = [];
for (let count = 0; count < PUPILS; count++) pupil(waits);
await sleep(1000);
for (const [scene, act] of Object.entries(SCENES).filter(([name]) => !named.length || named.includes(name))) {
  let peakMiB = 0;
  const gauge = setInterval(() => (peakMiB = Math.max(peakMiB, rssKiB(server.pid) / 1024)), 100);
  const started = performance.now();
  waits.length = 0;
  const [tookMs] = await Promise.all([act().then(() => performance.now() - started), sleep(SCENE_MS)]);
  clearInterval(gauge);
  const sorted = Float64Array.from(waits).sort();
  const [p50Ms, p99Ms, longestMs] = [0.5, 0.99, 1].map((share) => quantile(sorted, share) ?? NaN);
  const figures = Object.entries({ tookMs, moves: waits.length, p50Ms, p99Ms, longestMs, peakMiB });
  console.log(JSON.stringify({ scene, ...Object.fromEntries(figures.map(([name, value]) => [name, round(value)])) }));
  for (const one of careless.splice(0)) one.ws.close();
}
await server.stop();
fs.rmSync(folder, { recursive: true });
process.exit(0);
