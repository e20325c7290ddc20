// Choosing a room to watch.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
import { menu, withValue } from '../lib/controls.js';
import { answers } from '../lib/describe.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { gameTitle, readSpec } from '../lib/spec.js';
import { say } from './words.js';

export const LISTING = { list_rooms: { limit: 100 } };
/** Its games are short enough to follow, and its score says little of who is ahead. */
const USUAL_ROOM = 'kalah';

/** @type {ReturnType<typeof answers<Wire.RoomListing[]>>} */
const listed = answers(1);

/** Where the most people are, if they are playing. @param {Wire.RoomListing[]} rooms */
export function liveliest(rooms) {
  const busy = rooms
    .filter(({ visitors, tables }) => visitors > 0 && tables > 0)
    .sort((a, b) => b.visitors - a.visitors);
  return (busy[0] ?? rooms.find(({ name }) => name === USUAL_ROOM) ?? rooms[0])?.name ?? null;
}

/** Leads to the same page of another room. @param {Visit} visit @param {string} page */
export function roomMenu({ session, room }, page) {
  const others = listed(0, async () => (await session.ask(LISTING)).rooms.rooms) ?? [];
  const choice = (/** @type {{name: string, game: string}} */ { name, game }) =>
    /** @type {Choice} */ ([name, name === game ? gameTitle(readSpec(game)) : roomTitle(name)]);
  const rooms = others.some(({ name }) => name === room.name) ? others : [room, ...others];
  const onchange = withValue((name) => location.assign(`${roomPath(name)}/${page}`));
  return menu(say('rooms'), rooms.map(choice), room.name, { onchange });
}
