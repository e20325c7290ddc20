// The adapter for cupmachine, over either codec. A "room" of the benchmark is one table.
// The peers start a finished game again in place. Ours is stored, and followed by a new table: each player
// keeps an invitation open, and the winner accepts the loser's right behind its last move. That move counts as
// delivered only when the new table is, so the cost of a new game is in its round trip.
import { once } from 'node:events';
import WebSocket from 'ws';
import { json } from './codecs.js';

const STICKS = 21;
let keys = 0;

/** A visitor, new unless it has a `token`. `ask` resolves with a reply's fields; everything else goes to `onMessage`. */
export async function visitor(port, { subprotocol, encode, decode } = json, token = undefined) {
  const ws = new WebSocket(`ws://127.0.0.1:${port}/ws`, subprotocol, { perMessageDeflate: false });
  const awaited = new Map();
  const self = {
    ws,
    onMessage() {},
    send: (request) => ws.send(encode({ id: 0, request })),
    ask: (request) =>
      new Promise((resolve, reject) => {
        awaited.set(++keys, { resolve, reject });
        ws.send(encode({ id: keys, request }));
      }),
  };
  ws.on('message', (data) => {
    const message = decode(data);
    const waiting = awaited.get((message.reply ?? message.error)?.id);
    if (!waiting) self.onMessage(message, data);
    else if (message.error) waiting.reject(new Error(message.error.message));
    else waiting.resolve(Object.values(message.reply.body)[0]);
  });
  await once(ws, 'open');
  await self.ask({ hello: { token } });
  return self;
}

const invitation = () => ({ challenge: { key: `${++keys}`, terms: { seat: 0 } } });
const acceptance = (seek) => ({ accept: { key: `${++keys}`, seek } });

export function cupmachine(port, codec) {
  let games = 0;
  const makeRoom = async (name) => {
    const host = await visitor(port, codec);
    await host.ask({ create_room: { key: 'k', name, game: `sticks:${STICKS}` } });
    host.ws.close();
  };
  return {
    async create() {
      // The first game only checks the rules. In a room of its own, it does not hold the TV.
      const room = games === 0 ? 'rules' : 'bench';
      if (games++ < 2) await makeRoom(room);
      return { room, invitations: [] };
    },
    async join(game, seat) {
      const peer = await visitor(port, codec);
      // The TV follows these two from game to game: they are the only ones who move.
      await peer.ask({ enter: { room: game.room, follow: { topics: seat < 2 ? [] : ['tv'] } } });
      Object.assign(peer, { state: { sticks: STICKS, turn: 0, ply: 0 }, onState() {} });
      if (seat < 2) game.invitations[seat] = (await peer.ask(invitation())).id;
      if (seat === 1) game.table = (await peer.ask(acceptance(game.invitations[0]))).table.id;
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
  peer.take = (n) => {
    peer.send({ move: { table: table ?? game.table, version, move: `${n}` } });
    // The loser moves next, as with the peers. Its first move is when it replaces the invitation that was used.
    if (version === 0) peer.send(invitation());
    if (n === peer.state.sticks) peer.send(acceptance(game.invitations[1 - seat]));
  };
  peer.onMessage = ({ event, reply }, data) => {
    const opened = event?.featured ?? (event?.seated ?? reply?.body.seated)?.table;
    if (event?.moved) {
      ({ table, version } = event.moved);
      isBetweenGames = !event.moved.turn;
      if (!isBetweenGames) advance(parseInt(event.moved.position), data);
    } else if (reply?.body.waiting) {
      game.invitations[seat] = reply.body.waiting.id;
    } else if (opened && isBetweenGames) {
      [table, version, isBetweenGames] = [opened.id, 0, false];
      advance(STICKS, data);
    }
  };
}
