// Chooses the page by its address: the lobby, a room, or a room's projector.

import { show } from './lib/screen.js';
import { lobbyPage } from './lobby/page.js';
import { projectorPage } from './projector/page.js';
import { roomPage } from './room/page.js';

const [, room, view] = location.pathname.split('/').filter(Boolean).map(decoded);

show(!room ? lobbyPage() : view ? projectorPage(room) : roomPage(room));

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
