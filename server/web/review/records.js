// Files of games. The server reads and writes them, since the page knows no rules.

/** @import { Ask } from '../lib/session.js' */
import { Refusal } from '../lib/session.js';

const MOST_MIB = 1;
/** In hexadecimal, this is within the limit of one request. */
const PIECE_BYTES = 24_000;

/**
 * A page of the games in a file.
 * @param {Ask} ask @param {Blob} file @param {{game?: string, first?: number}} options `game` is for a file that does not say.
 */
export async function readRecords(ask, file, options = {}) {
  if (file.size > MOST_MIB << 20) {
    throw new Refusal({ code: 'too_large', reason: 'records_too_large', values: { most: String(MOST_MIB) } });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  for (let offset = 0; offset === 0 || offset < bytes.length; offset += PIECE_BYTES) {
    const piece = Array.from(bytes.subarray(offset, offset + PIECE_BYTES), (byte) =>
      byte.toString(16).padStart(2, '0'),
    );
    await ask({ upload_machine: { offset: 2 * offset, text: piece.join('') } });
  }
  return (await ask({ read_records: options })).records;
}
