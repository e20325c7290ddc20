// Usage: ./run.sh lessons [--server BINARY] [--rounds N] [GAME[@RULE]...]
// The server's CPU time for a game against the machine, with learning off and on. The difference is the lesson's.
// Without games, it takes those of the default rooms, and then the largest that get an exact strength.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { cpuMs, quantile, round } from './measure.js';
import { BINARY, start } from './serve.js';

const LARGEST_EXACT = ['dots:2x2@classic', 'sticks:1000@classic'];
const TRAINERS = 20;
/** All runs of `load` share this time, however many games there are. */
const TOTAL_MS = 130_000;
const LONGEST_RUN_MS = 3000;

const { values: options, positionals: named } = parseArgs({
  options: { server: { type: 'string', default: BINARY }, rounds: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const folder = fs.mkdtempSync('results/lessons-');
const server = await start(folder, options.server);
const rooms = (await server.run('rooms --json')).stdout.trim().split('\n');
const specs = named.length ? named : [...rooms.map((line) => JSON.parse(line).game), ...LARGEST_EXACT];
const runMs = Math.round(Math.min(LONGEST_RUN_MS, TOTAL_MS / (specs.length * +options.rounds * 2)));

async function counters() {
  const text = await (await fetch(`http://127.0.0.1:${server.port}/metrics`)).text();
  /** @param {string} name */
  const total = (name) => Number(text.match(new RegExp(`^cupmachine_${name}_total (\\d+)`, 'm'))?.[1]);
  return { ms: cpuMs(server.pid), moves: total('moves'), games: total('games') };
}

/**
 * Measures the middle of a run, so that making and deleting its room do not count.
 * @param {string} flags
 */
async function sample(flags) {
  const idle = await counters();
  const load = server.run(`load --trainers ${TRAINERS} ${flags} --duration ${runMs}ms`);
  while ((await counters()).moves === idle.moves) await Promise.race([load, sleep(20)]);
  await sleep(0.2 * runMs);
  const before = await counters();
  await sleep(0.7 * runMs);
  const after = await counters();
  await load;
  return { ms: after.ms - before.ms, games: after.games - before.games, moves: after.moves - before.moves };
}

/** @param {number[]} samples */
const median = (samples) => quantile(Float64Array.from(samples).sort(), 0.5);

/** @param {string} spec */
async function measure(spec) {
  const [game, rule] = spec.split('@');
  const flags = `--game ${game}${rule ? ` --rule ${rule}` : ''}`;
  const [off, on] = [[], []];
  while (on.length < +options.rounds) {
    off.push(await sample(`${flags} --frozen`));
    on.push(await sample(flags));
  }
  const [gameMs, withLessonMs] = [off, on].map((samples) => median(samples.map(({ ms, games }) => ms / games)));
  const [moves, movesLearning] = [off, on].map((samples) => median(samples.map(({ moves, games }) => moves / games)));
  const figures = Object.entries({ gameMs, withLessonMs, lessonMs: withLessonMs - gameMs, moves, movesLearning });
  const fewestGames = Math.min(...[...off, ...on].map(({ games }) => games));
  return { game, rule, ...Object.fromEntries(figures.map(([name, value]) => [name, round(value)])), fewestGames };
}

for (const spec of specs) console.log(JSON.stringify(await measure(spec)));
await server.stop();
fs.rmSync(folder, { recursive: true });
