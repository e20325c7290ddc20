// Thin clients speaking each server's wire protocol over plain `ws`, to keep the driver cheap.
// An adapter has create() -> room and join(room, seat) -> peer; seats above 1 are spectators.
// A peer has .state {sticks, turn, ply}, .take(n), and calls .onState() on every new state.
import http from 'node:http';
import WebSocket from 'ws';
import { pack, unpack } from 'msgpackr';
import { Reflection, decode } from '@colyseus/schema';

const HOST = '127.0.0.1';

/** No keep-alive, so that lobby sockets do not count towards idle memory. */
const post = (port, path, body) =>
  new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json' };
    http
      .request({ host: HOST, port, path, method: 'POST', headers, agent: false }, async (res) => {
        const text = Buffer.concat(await res.toArray()).toString();
        res.statusCode === 200 ? resolve(JSON.parse(text)) : reject(new Error(`${path}: ${text}`));
      })
      .on('error', reject)
      .end(JSON.stringify(body));
  });

/** Resolves with the peer once it holds its first state. */
const connect = (port, path, wire) =>
  new Promise((resolve, reject) => {
    const ws = new WebSocket(`ws://${HOST}:${port}${path}`, { perMessageDeflate: false });
    const peer = { ws, onState: () => resolve(peer) };
    const emit = (state, data) => {
      peer.state = state;
      peer.bytes = data.length;
      peer.onState();
    };
    ws.on('error', reject).on('message', wire(peer, emit));
  });

export const colyseus = (port) => ({
  create: () => post(port, '/matchmake/create/sticks', {}),
  async join(room, seat) {
    const r = seat === 0 ? room : await post(port, `/matchmake/joinById/${room.roomId}`, {});
    return connect(port, `/${r.processId}/${r.roomId}?sessionId=${r.sessionId}`, (peer, emit) => {
      const [JOIN, DATA, STATE, PATCH] = [10, 13, 14, 15];
      let decoder;
      peer.take = (n) => peer.ws.send(Buffer.concat([Buffer.of(DATA), pack('take'), pack(n)]));
      return (data) => {
        const code = data[0] & 0x1f,
          it = { offset: 1 };
        if (code === JOIN) {
          decode.utf8Read(data, it, data[it.offset++]); // reconnection token
          if (decode.utf8Read(data, it, data[it.offset++]) === 'schema') {
            const length = decode.number(data, it);
            decoder = Reflection.decode(data.subarray(0, it.offset + length), it);
          }
          peer.ws.send(Buffer.of(JOIN));
        } else if (code === DATA) {
          decode.string(data, it);
          emit(unpack(data.subarray(it.offset)), data);
        } else if (code === STATE || code === PATCH) {
          decoder.decode(data, it);
          emit(decoder.state, data);
        }
      };
    });
  },
});

export const bgio = (port) => ({
  create: async () => (await post(port, '/games/sticks/create', { numPlayers: 2 })).matchID,
  async join(match, seat) {
    const playerID = seat < 2 ? String(seat) : null;
    const credentials =
      playerID &&
      (await post(port, `/games/sticks/${match}/join`, { playerID, playerName: `p${seat}` })).playerCredentials;
    return connect(port, '/socket.io/?EIO=4&transport=websocket', (peer, emit) => {
      const send = (...args) => peer.ws.send(`42/sticks,${JSON.stringify(args)}`);
      peer.take = (n) =>
        send(
          'update',
          { type: 'MAKE_MOVE', payload: { type: 'take', args: [n], playerID, credentials } },
          peer.state.ply,
          match,
          playerID,
        );
      return (data) => {
        const text = data.toString();
        if (text[0] === '0') return peer.ws.send('40/sticks,');
        if (text === '2') return peer.ws.send('3');
        if (text.startsWith('40')) return send('sync', match, playerID, credentials, 2);
        const [type, , body] = JSON.parse(text.slice('42/sticks,'.length));
        const s = type === 'sync' ? body.state : type === 'update' && body;
        if (s) emit({ sticks: s.G.sticks, turn: +s.ctx.currentPlayer, ply: s._stateID }, data);
      };
    });
  },
});
