// The lessons as a file that a spreadsheet opens as it should, in the host's language.

/** @import { Visit } from '../room/visit.js' */
import { download, roomTitle } from '../lib/links.js';
import { language } from '../lib/words.js';
import { command } from './pace.js';
import { say } from './words.js';

/** Without it Excel garbles accents. */
const BYTE_ORDER_MARK = '\uFEFF';
/** The columns that hold one of a few words: the machine's seat and its result. */
const WORDED_COLUMNS = [4, 5];

/** @param {Visit} visit */
export async function exportLessons(visit) {
  let text = '';
  /** @type {number | null} */
  let after = null;
  do {
    /** @type {Wire.Reply | null} */
    const reply = await command(visit, 'export_lessons', { after });
    if (!reply) return;
    text += reply.csv.text;
    after = reply.csv.next;
  } while (after !== null);
  const file = new Blob([BYTE_ORDER_MARK, language === 'en' ? text : translated(text)], { type: 'text/csv' });
  download(`${roomTitle(visit.room.name)}-${say('csv.file')}.csv`, file);
}

/** Where the decimal sign is a comma, Excel splits at semicolons. No cell has a line break. @param {string} text */
function translated(text) {
  const word = (/** @type {string} */ cell) => cell && say(/** @type {'csv.win'} */ (`csv.${cell}`));
  const guarded = (/** @type {string} */ cell) => (cell.includes(';') && cell[0] !== '"' ? `"${cell}"` : cell);
  const row = (/** @type {string} */ line, /** @type {number} */ number) =>
    [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)]
      .map(([, cell], column) => (number === 0 || WORDED_COLUMNS.includes(column) ? word(cell) : guarded(cell)))
      .join(';');
  return `${text.trimEnd().split(/\r?\n/).map(row).join('\n')}\n`;
}
