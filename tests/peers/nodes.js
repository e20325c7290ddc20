// Usage: ./run.sh nodes [RUNS]
// The cost of a move on one, two and three nodes, beside SQLite. It starts a PostgreSQL of its own.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { cpu, quantile, round } from './measure.js';
import { listen, start, startPostgres } from './postgres.js';

const BINARY = process.env.CUPMACHINE_BINARY ?? '../../target/release/cupmachine';
const RUNS = Number(process.argv[2] ?? 3);
const [ROOMS, GAMES_IN_A_ROOM, SECONDS] = [3, 50, 4];

/** Takes the servers in turn. SQLite is behind one too, so that the round trips compare. */
function balancer(ports) {
  let turn = 0;
  return net.createServer({ noDelay: true }, (client) => {
    const server = net.connect({ host: '127.0.0.1', port: ports[turn++ % ports.length], noDelay: true });
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
  });
}

const seconds = (pids) => pids.map(cpu).reduce((sum, { user, sys }) => sum + user + sys, 0);
const family = (pid) => [pid, ...fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g)];

/** With no nodes, one server on SQLite. */
async function measure(nodes) {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/cupmachine-nodes-`);
  const postgres = nodes > 0 ? await startPostgres(folder) : null;
  const env = { CUPMACHINE_HOME: `${folder}/home`, CUPMACHINE_LOG: 'error' };
  const serve = ['serve', '--listen', '127.0.0.1:0', '--db', postgres?.url ?? `${folder}/cupmachine.db`];
  const options = { env, stdio: ['ignore', 'pipe', 'inherit'] };
  const starting = Array.from({ length: nodes || 1 }, () => start(BINARY, serve, options, 'stdout', /:(\d+)\n/));
  const servers = await Promise.all(starting);
  const ports = servers.map(({ match }) => Number(match[1]));

  const fronts = [];
  // Each room's balancer begins at another node, which so comes to own it.
  const load = async (room, games, duration, signal) => {
    const front = balancer(ports.map((_, at) => ports[(at + room) % ports.length]));
    fronts.push(front);
    const line = `load --games ${games} --duration ${duration}s --json --server 127.0.0.1:${await listen(front)}`;
    return JSON.parse((await promisify(execFile)(BINARY, line.split(' '), { env, signal })).stdout);
  };
  const sample = async () => {
    const pages = ports.map(async (port) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text());
    const moves = (await Promise.all(pages)).reduce((sum, page) => sum + Number(/moves_total (\d+)/.exec(page)[1]), 0);
    const [nodes, database] = [servers.map(({ pid }) => pid), postgres ? family(postgres.pid) : []].map(seconds);
    return { moves, nodes, database, time: performance.now() / 1000 };
  };

  const alone = await load(0, 1, 2);
  const idle = await sample();
  // The first room's load reports the round trips, and the others go on until it has.
  const [first, rest] = [load(0, GAMES_IN_A_ROOM, SECONDS + 1.5), new AbortController()];
  const others = Array.from({ length: ROOMS - 1 }, (_, at) => load(at + 1, GAMES_IN_A_ROOM, 60, rest.signal));
  // Only the steady middle counts, without the arriving and the deleting.
  while ((await sample()).moves === idle.moves) await sleep(50);
  await sleep(1000);
  const [before, , after] = [await sample(), await sleep(SECONDS * 1000), await sample()];
  const crowded = await first;
  rest.abort();
  await Promise.allSettled(others);

  fronts.forEach((front) => front.close());
  await Promise.all(servers.map((server) => server.stop()));
  await postgres?.stop();
  fs.rmSync(folder, { recursive: true });
  const moves = after.moves - before.moves;
  return {
    nodesUs: ((after.nodes - before.nodes) * 1e6) / moves,
    postgresUs: ((after.database - before.database) * 1e6) / moves,
    movesPerSecond: moves / (after.time - before.time),
    p50Ms: crowded.p50_ms,
    p99Ms: crowded.p99_ms,
    aloneP50Ms: alone.p50_ms,
  };
}

for (const nodes of [0, 1, 2, 3]) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measure(nodes));
  const median = (name) => round(quantile(Float64Array.from(runs, (run) => run[name]).sort(), 0.5));
  const figures = Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(name)]));
  console.log(JSON.stringify({ database: nodes ? 'postgres' : 'sqlite', nodes: nodes || 1, ...figures }));
}
