import { roomPath } from '../lib/links.js';
import { hostKeys } from '../lib/storage.js';

/** Keeps the key of a room that has just been made, and goes there. @param {Wire.Reply['room_created']} created */
export function openAsHost({ room, host_key }) {
  hostKeys.set(room.name, host_key);
  location.assign(roomPath(room.name));
}
