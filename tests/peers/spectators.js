// What spectators cost the players. Two bots play Kalah with a comment on every move, and then the server plays a
// paced match. The spectators follow the moves and the commentary as the page does, from a process of their own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { visitor } from './cupmachine.js';
import { quantile, round } from './measure.js';
import { start } from './serve.js';

const MOVES = 150;
const PACE_MS = 100;
const ROOM = 'kalah';

let keys = 0;

async function entered(port, follow = {}) {
  const peer = await visitor(port);
  await peer.ask({ enter: { room: ROOM, follow } });
  return peer;
}

/** Follows whatever it is told to, and answers each message with how many moves it has heard since the last. */
async function crowd(port, size) {
  const peers = [];
  let heard = 0;
  for (let count = 0; count < size; count++) peers.push(await entered(port));
  for (const peer of peers) peer.onMessage = ({ event }) => (heard += Number(Boolean(event?.moved)));
  process.on('message', async (follow) => {
    await Promise.all(peers.map((peer) => peer.ask({ follow })));
    process.send(heard);
    heard = 0;
  });
  process.on('disconnect', () => process.exit());
  process.send(0);
}

const next = (peer, name) =>
  new Promise((resolve) => (peer.onMessage = ({ event }) => event?.[name] && resolve(event[name])));

/** How long each move took to reach the opponent. */
async function botsPlay(port) {
  const [bots, delays] = [[await entered(port), await entered(port)], []];
  while (delays.length < MOVES) {
    const { id: seek } = await bots[0].ask({ challenge: { key: `${++keys}`, terms: { seat: 0 } } });
    const { table } = await bots[1].ask({ accept: { key: `${++keys}`, seek } });
    for (let { turn, version } = table; turn;) {
      await sleep(PACE_MS);
      const move = turn.legal[delays.length % turn.legal.length];
      const comment = { value: 1.5, line: [move], depth: 8, nodes: 20_000, remark: 'I like my chances.' };
      const [heard, sentAt] = [next(bots[1 - turn.seat], 'moved'), performance.now()];
      bots[turn.seat].send({ move: { table: table.id, version, move, comment } });
      ({ turn, version } = await heard);
      delays.push(performance.now() - sentAt);
    }
  }
  return delays;
}

/** How much later than its pace each move of a match came to whoever ordered it. */
async function serverPlays(port, watch) {
  const [orderer, delays] = [await entered(port), []];
  const order = { key: `${++keys}`, players: ['medium', 'hard'], games: 100, pace_ms: PACE_MS };
  await watch({ table: (await orderer.ask({ start_match: order })).id, topics: ['commentary'] });
  for (let last = {}; delays.length < MOVES;) {
    const [{ table }, now] = [await next(orderer, 'moved'), performance.now()];
    if (table === last.table) delays.push(now - last.now - PACE_MS);
    last = { table, now };
  }
  await orderer.ask({ stop_match: {} });
  return delays;
}

async function measure(spectators) {
  const folder = fs.mkdtempSync('results/spectators-');
  const server = await start(folder);
  const audience = fork(import.meta.filename, ['crowd', server.port, spectators]);
  await once(audience, 'message');
  const watch = async (follow) => audience.send(follow) && (await once(audience, 'message'))[0];
  const report = async (players, delays) => {
    const [median, p99] = [0.5, 0.99].map((share) =>
      round(
        quantile(
          delays.sort((a, b) => a - b),
          share,
        ),
      ),
    );
    console.log(
      JSON.stringify({
        players,
        spectators,
        moves: delays.length,
        heard: await watch({}),
        median_ms: median,
        p99_ms: p99,
      }),
    );
  };
  await watch({ topics: ['tv', 'commentary'] });
  await report('bots', await botsPlay(server.port));
  await report('server', await serverPlays(server.port, watch));
  audience.disconnect();
  await server.stop();
  fs.rmSync(folder, { recursive: true });
}

const [first = '1000', ...rest] = process.argv.slice(2);
if (first === 'crowd') await crowd(...rest.map(Number));
else for (const spectators of [0, Number(first)]) await measure(spectators);
