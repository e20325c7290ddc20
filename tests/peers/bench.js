// Usage: ./run.sh bench [repeats=3] [targets,...|all] [scenarios,...|all]
// The target `earlier` is another build of cupmachine, which CUPMACHINE_EARLIER names.
// Every run starts a fresh server on 127.0.0.1, pinned to CPU 0. It prints a line a run, then the medians.
import assert from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { bincode, json } from './codecs.js';
import { cupmachine } from './cupmachine.js';
import { bgio, colyseus } from './peers.js';
import { BINARY } from './serve.js';
import { cpu, machineCpu, quantile, round, rssKiB } from './measure.js';

const node = process.execPath;
const ours =
  (codec, binary = BINARY) =>
  (port, folder) => [
    (port) => cupmachine(port, codec),
    ...[binary, 'serve', '--listen', `127.0.0.1:${port}`, '--db', `${folder}/db`],
  ];
const TARGETS = {
  cupmachine: ours(bincode),
  'cupmachine-json': ours(json),
  ...(process.env.CUPMACHINE_EARLIER && { earlier: ours(bincode, process.env.CUPMACHINE_EARLIER) }),
  'colyseus-msg': (port) => [colyseus, node, 'servers/colyseus.js', port, 'msg'],
  'colyseus-schema': (port) => [colyseus, node, 'servers/colyseus.js', port, 'schema'],
  'colyseus-bun': (port) => [colyseus, 'bun/node_modules/@oven/bun-linux-x64/bin/bun', 'bun/colyseus.js', port],
  bgio: (port) => [bgio, node, 'servers/bgio.cjs', port],
};
/** Idle CPU is taken over this long, so that it includes a ping to every connection. */
const HEARTBEAT_S = 25;
const PHASE_LIMIT_MS = 15_000,
  RUN_LIMIT_MS = 240_000;

/** Waits until the server has used `seconds` of CPU, so a busy machine does not cut JIT warm-up short. */
async function burn(pid, seconds) {
  const total = (c = cpu(pid)) => c.user + c.sys;
  const goal = total() + seconds,
    deadline = performance.now() + PHASE_LIMIT_MS;
  while (total() < goal && performance.now() < deadline) await sleep(100);
}

async function openGames(ctx, count, size = 2) {
  const games = [];
  while (games.length < count) {
    const room = await ctx.api.create(),
      peers = [];
    while (peers.length < size) peers.push(await ctx.api.join(room, peers.length));
    ctx.peers.push(...peers);
    games.push(peers);
  }
  return games;
}

/** The server must ignore a move out of turn and a move of three sticks. */
async function checkRules(ctx) {
  const [[a, b]] = await openGames(ctx, 1);
  b.take(1);
  a.take(3);
  await sleep(100);
  assert.deepEqual([a.state.sticks, b.state.sticks], [21, 21]);
}

/** Closed loop: a game's next move goes out once every member has the previous one. */
async function closedLoop(ctx, games, warmupCpuS, measureCpuS) {
  await sleep(500); // let join-time traffic (Colyseus's first timed patch) drain
  let running = true,
    rtt = [],
    all = [];
  for (const peers of games) {
    let sent, waiting, mover, ply, sticks;
    const move = () => {
      const s = peers[0].state,
        n = s.sticks > 1 && s.ply % 3 === 0 ? 2 : 1;
      ply = s.ply + 1;
      sticks = s.sticks - n || 21;
      [mover, waiting, sent] = [peers[s.turn], peers.length, performance.now()];
      mover.take(n);
    };
    for (const p of peers)
      p.onState = () => {
        assert(p.state.ply === ply && p.state.sticks === sticks, 'wrong state delivered');
        if (p === mover) rtt.push(performance.now() - sent);
        if (--waiting > 0) return;
        all.push(performance.now() - sent);
        if (running) move();
      };
    move();
  }
  await burn(ctx.pid, warmupCpuS);
  rtt = [];
  all = [];
  const c0 = cpu(ctx.pid),
    d0 = cpu(process.pid),
    m0 = machineCpu(),
    t0 = performance.now();
  await burn(ctx.pid, measureCpuS);
  const c1 = cpu(ctx.pid),
    d1 = cpu(process.pid),
    m1 = machineCpu(),
    wall = (performance.now() - t0) / 1000;
  running = false;
  const used = c1.user + c1.sys - c0.user - c0.sys,
    moves = all.length;
  const driver = d1.user + d1.sys - d0.user - d0.sys;
  const [r, a] = [rtt, all].map((x) => Float64Array.from(x).sort());
  return {
    moves,
    movesPerCpuS: moves / used,
    movesPerS: moves / wall,
    cpuUsPerDelivery: (used * 1e6) / (moves * games[0].length),
    p50ms: quantile(r, 0.5),
    p99ms: quantile(r, 0.99),
    lastMemberP50ms: quantile(a, 0.5),
    serverBusy: used / wall,
    sysShare: (c1.sys - c0.sys) / used,
    driverBusy: driver / wall,
    othersBusy: (m1 - m0 - used - driver) / wall,
    bytes: games[0][0].bytes,
  };
}

const SCENARIOS = {
  games200: async (ctx) => closedLoop(ctx, await openGames(ctx, 200), 2, 2.5),
  games1: async (ctx) => closedLoop(ctx, await openGames(ctx, 1), 0.7, 0.5),
  spectators: async (ctx) => closedLoop(ctx, await openGames(ctx, 1, 1002), 1, 1.5),
  async idle(ctx) {
    // 2,000 connections in 1,000 two-player rooms; no forced GC
    await sleep(1000);
    const before = rssKiB(ctx.pid);
    await openGames(ctx, 1000);
    await sleep(2000);
    const c0 = cpu(ctx.pid);
    await sleep(HEARTBEAT_S * 1000);
    const after = rssKiB(ctx.pid),
      c1 = cpu(ctx.pid);
    return {
      baseMiB: before / 1024,
      totalMiB: after / 1024,
      kibPerConn: (after - before) / 2000,
      idleCpuPercent: ((c1.user + c1.sys - c0.user - c0.sys) / HEARTBEAT_S) * 100,
    };
  },
};

async function freePort() {
  const s = net.createServer().listen(0, '127.0.0.1');
  await once(s, 'listening');
  const { port } = s.address();
  await new Promise((done) => s.close(done));
  return port;
}

let child;
process.on('exit', () => child?.kill('SIGKILL'));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

async function run(target, scenario) {
  const port = await freePort(),
    folder = fs.mkdtempSync('results/run-');
  const [adapter, ...command] = TARGETS[target](port, folder);
  const limit = setTimeout(() => {
    throw new Error(`${target} ${scenario}: time limit`);
  }, RUN_LIMIT_MS);
  child = spawn('taskset', ['-c', '0', ...command], {
    env: {
      PATH: process.env.PATH,
      HOME: fs.realpathSync(folder),
      NODE_ENV: 'production',
      DO_NOT_TRACK: '1',
      BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0',
    },
    stdio: ['ignore', 'pipe', fs.openSync('results/server-stderr.log', 'a')],
  });
  await new Promise((ready) => child.stdout.on('data', (d) => /READY|listening on/.test(d) && ready()));
  const ctx = { api: adapter(port), pid: child.pid, peers: [] };
  await checkRules(ctx);
  const result = await SCENARIOS[scenario](ctx);
  assert(
    ctx.peers.every((p) => p.ws.readyState === 1),
    'a connection was lost',
  );
  child.kill('SIGKILL');
  await once(child, 'exit');
  for (const p of ctx.peers) p.ws.terminate();
  fs.rmSync(folder, { recursive: true });
  clearTimeout(limit);
  return Object.fromEntries(Object.entries({ ...result, load: os.loadavg()[0] }).map(([k, v]) => [k, round(v)]));
}

const [repeats = 3, targets, scenarios] = process.argv.slice(2);
const pick = (list, table) => (list && list !== 'all' ? list.split(',') : Object.keys(table));
const results = {};
for (let i = 0; i < Math.min(+repeats, 10); i++)
  for (const scenario of pick(scenarios, SCENARIOS))
    for (const target of pick(targets, TARGETS)) {
      const r = await run(target, scenario);
      ((results[scenario] ??= {})[target] ??= []).push(r);
      console.log(JSON.stringify({ scenario, target, ...r }));
    }
for (const [scenario, byTarget] of Object.entries(results)) {
  console.log(`\n${scenario} (medians)`);
  const median = (runs, k) =>
    quantile(
      runs.map((r) => r[k]).sort((a, b) => a - b),
      0.5,
    );
  console.table(
    Object.fromEntries(
      Object.entries(byTarget).map(([t, runs]) => [
        t,
        Object.fromEntries(Object.keys(runs[0]).map((k) => [k, median(runs, k)])),
      ]),
    ),
  );
}
process.exit(0);
