// Usage: ./run.sh scale
// The cost of starting, of the lobby, of opening a room and of a move, as what is not in use grows tenfold.
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { visitor } from './cupmachine.js';
import { cpuMs, quantile, round, rssKiB } from './measure.js';
import { start } from './serve.js';

const CASES = [
  {},
  { idle: 1500 },
  { idle: 15_000 },
  { idle: 150, watching: true },
  { idle: 1500, watching: true },
  { rooms: 10_000 },
  { rooms: 100_000 },
  { games: 100_000 },
  { games: 1_000_000 },
];
const COUNTING = 'WITH RECURSIVE count(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM count WHERE n < ?)';

/** Copies one real room, and one real game of the room `sticks`, many times over. */
async function fill(folder, { rooms = 0, games = 0 }) {
  const server = await start(folder);
  await server.run('play sticks --vs random --agent random');
  await server.stop();
  const db = new DatabaseSync(`${folder}/cupmachine.db`);
  db.prepare(
    `${COUNTING} INSERT INTO rooms (name, game, rule, unlisted, settings)
     SELECT 'room-' || n, game, rule, unlisted, settings FROM count, rooms WHERE name = 'sticks'`,
  ).run(rooms);
  db.exec('INSERT OR IGNORE INTO segments SELECT id, 0, 1 << 62, id, FALSE FROM rooms');
  const copied = db.prepare('SELECT name FROM pragma_table_info(?)').all('games');
  const columns = copied.map(({ name }) => (['id', 'number'].includes(name) ? 'n' : name));
  db.prepare(`${COUNTING} INSERT INTO games SELECT ${columns} FROM count, games WHERE id = 1`).run(games);
  db.close();
}

async function arrive(idler, watching) {
  await idler.ask({ enter: { room: 'takeaway', follow: { topics: watching ? ['presence'] : [] } } });
  if (watching) await idler.ask({ list_rooms: { live: true } });
}

async function measure(size) {
  const folder = fs.mkdtempSync('results/scale-');
  await fill(folder, size);
  const server = await start(folder);
  const startMs = cpuMs(server.pid);
  const idlers = [];
  const emptyKiB = rssKiB(server.pid);
  while (idlers.length < (size.idle ?? 0)) {
    const arrived = await Promise.all(Array.from({ length: 50 }, () => visitor(server.port)));
    await Promise.all(arrived.map((idler) => arrive(idler, size.watching)));
    idlers.push(...arrived);
  }
  const arrivalUs = idlers.length && ((cpuMs(server.pid) - startMs) * 1000) / idlers.length;
  const kibEach = idlers.length && (rssKiB(server.pid) - emptyKiB) / idlers.length;
  const caller = await visitor(server.port);
  const costMs = async (request) => {
    const before = cpuMs(server.pid);
    await caller.ask(request);
    return cpuMs(server.pid) - before;
  };
  const openMs = await costMs({ enter: { room: 'sticks' } });
  const pages = [];
  while (pages.length < 21) pages.push(await costMs({ list_rooms: { limit: 8 } }));
  const lobbyMs = quantile(Float64Array.from(pages).sort(), 0.5);

  const before = cpuMs(server.pid);
  const { moves } = JSON.parse((await server.run('load --games 50 --duration 4s --json')).stdout);
  const moveUs = ((cpuMs(server.pid) - before) * 1000) / moves;
  await server.stop();
  fs.rmSync(folder, { recursive: true });
  const figures = Object.entries({ startMs, lobbyMs, openMs, moveUs, arrivalUs, kibEach });
  return { ...size, ...Object.fromEntries(figures.map(([name, value]) => [name, round(value)])) };
}

for (const size of CASES) console.log(JSON.stringify(await measure(size)));
