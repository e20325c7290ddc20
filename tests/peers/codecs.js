// cupmachine's two codecs. Of bincode, only what the benchmark sends and reads is here, in the shape of the JSON.

export const json = {
  subprotocol: 'cupmachine.v1.json',
  encode: JSON.stringify,
  decode: JSON.parse,
};

const NONE = 0;
const SOME = 1;
const [TWO_BYTES, FOUR_BYTES] = [251, 252];

/** Each request as its variant's number and then its fields. A list is its length and then its items. */
const REQUESTS = {
  hello: () => [1, NONE, NONE],
  create_room: ({ key, name, game }) => [5, key, name, game, NONE, false, 0, false],
  enter: ({ room, follow: { topics } }) => [7, room, NONE, topics.length, ...topics, NONE, 0, NONE],
  challenge: ({ key, terms }) => [12, key, NONE, SOME, terms.seat, NONE, false],
  accept: ({ key, seek }) => [13, key, seek, false],
  move: ({ table, version, move }) => [17, table, version, move],
};

function encode({ id, request }) {
  const bytes = Buffer.allocUnsafe(96);
  let end = 0;
  const number = (n) => {
    if (n < TWO_BYTES) end = bytes.writeUInt8(n, end);
    else end = bytes.writeUInt32LE(n, bytes.writeUInt8(FOUR_BYTES, end));
  };
  number(id);
  for (const name in request)
    for (const field of REQUESTS[name](request[name])) {
      number(typeof field === 'string' ? field.length : +field);
      if (typeof field === 'string') end += bytes.latin1Write(field, end);
    }
  return bytes.subarray(0, end);
}

class Reader {
  at = 0;
  constructor(bytes) {
    this.bytes = bytes;
  }
  number() {
    const first = this.bytes[this.at++];
    if (first < TWO_BYTES) return first;
    const size = first === TWO_BYTES ? 2 : 4;
    return this.bytes.readUIntLE((this.at += size) - size, size);
  }
  text() {
    const length = this.number();
    return this.bytes.latin1Slice(this.at, (this.at += length));
  }
}

const table = (read) => ({ id: read.number() });
const seated = (read) => ({
  seat: read.number(),
  held: read.number(),
  seek: read.number() && read.text(),
  table: table(read),
});
const moved = (read) => ({
  table: read.number(),
  version: read.number(),
  seat: read.number(),
  move: read.text(),
  narration: read.text(),
  position: read.text(),
  score: [read.number(), read.number()],
  turn: read.number() === SOME,
});

const REPLIES = { 7: (read) => ({ seated: seated(read) }), 8: (read) => ({ waiting: { id: read.text() } }) };
const EVENTS = {
  1: (read) => ({ seated: seated(read) }),
  4: (read) => ({ moved: moved(read) }),
  11: (read) => ({ featured: table(read) }),
};
const MESSAGES = [
  (read) => ({ reply: { id: read.number(), body: REPLIES[read.number()]?.(read) ?? {} } }),
  (read) => ({ error: { id: read.number() && read.number(), code: read.text(), message: read.text() } }),
  (read) => ({ event: EVENTS[read.number()]?.(read) ?? {} }),
];

function decode(bytes) {
  const read = new Reader(bytes);
  return MESSAGES[read.number()](read);
}

export const bincode = { subprotocol: 'cupmachine.v1.bincode', encode, decode };
