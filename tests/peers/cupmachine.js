// The adapter for cupmachine, over its JSON codec. A "room" of the benchmark is one table.
// The peers start a finished game again in place. Ours is stored, and followed by a new table. The
// winning move counts as delivered only when the new table is, so that cost is in the round trip.
import { once } from 'node:events';
import WebSocket from 'ws';

export const BINARY = process.env.CUPMACHINE_BINARY ?? '../../target/release/cupmachine';
const STICKS = 21;
let keys = 0;

/** A new visitor. `ask` resolves with a reply's fields; everything else goes to `onMessage`. */
export async function visitor(port) {
  const ws = new WebSocket(`ws://127.0.0.1:${port}/ws`, { perMessageDeflate: false });
  const awaited = new Map();
  const self = {
    ws,
    onMessage() {},
    send: (request) => ws.send(JSON.stringify({ id: 0, request })),
    ask: (request) =>
      new Promise((resolve, reject) => {
        awaited.set(++keys, { resolve, reject });
        ws.send(JSON.stringify({ id: keys, request }));
      }),
  };
  ws.on('message', (data) => {
    const message = JSON.parse(data);
    const waiting = awaited.get((message.reply ?? message.error)?.id);
    if (!waiting) self.onMessage(message, data);
    else if (message.error) waiting.reject(new Error(message.error.message));
    else waiting.resolve(Object.values(message.reply.body)[0]);
  });
  await once(ws, 'open');
  await self.ask({ hello: {} });
  return self;
}

export function cupmachine(port) {
  let games = 0;
  const makeRoom = async (name) => {
    const host = await visitor(port);
    await host.ask({ create_room: { key: 'k', name, game: `sticks:${STICKS}` } });
    host.ws.close();
  };
  return {
    async create() {
      // The first game only checks the rules. In a room of its own, it does not hold the TV.
      const room = games === 0 ? 'rules' : 'bench';
      if (games++ < 2) await makeRoom(room);
      return { room, players: [] };
    },
    async join(game, seat) {
      const peer = await visitor(port);
      // The TV follows these two from game to game: they are the only ones who move.
      await peer.ask({ enter: { room: game.room, follow: { topics: seat < 2 ? [] : ['tv'] } } });
      Object.assign(peer, { state: { sticks: STICKS, turn: 0, ply: 0 }, onState() {} });
      const key = `${++keys}`;
      if (seat === 0) game.seek = (await peer.ask({ challenge: { key, terms: { seat: 0 } } })).id;
      if (seat === 1) game.table = (await peer.ask({ accept: { key, seek: game.seek } })).table.id;
      follow(peer, game, seat);
      return peer;
    },
  };
}

/** Keeps `peer.state` as the benchmark expects it: plies count on across games, and players keep their numbers. */
function follow(peer, game, seat) {
  let table = null;
  let version = 0;
  let isBetweenGames = false;
  const advance = (sticks, data) => {
    peer.state = { sticks, turn: 1 - peer.state.turn, ply: peer.state.ply + 1 };
    peer.bytes = data.length;
    peer.onState();
  };
  peer.take = (n) => peer.send({ move: { table: table ?? game.table, version, move: `${n}` } });
  peer.onMessage = ({ event, reply }, data) => {
    const opened = event?.featured ?? (event?.seated ?? reply?.body.seated)?.table;
    if (event?.moved) {
      ({ table, version } = event.moved);
      isBetweenGames = !event.moved.turn;
      if (!isBetweenGames) advance(parseInt(event.moved.position), data);
    } else if (event?.finished && seat < 2) {
      // The loser moves next, as with the peers, so it asks for seat 0 and the winner accepts.
      if (peer.state.turn !== seat) peer.send({ challenge: { key: `${++keys}`, terms: { seat: 0 } } });
    } else if (reply?.body.waiting) {
      game.players[1 - seat].send({ accept: { key: `${++keys}`, seek: reply.body.waiting.id } });
    } else if (opened && isBetweenGames) {
      [table, version, isBetweenGames] = [opened.id, 0, false];
      advance(STICKS, data);
    }
  };
  if (seat < 2) game.players[seat] = peer;
}
