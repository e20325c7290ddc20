// Chooses the page by its address: the lobby, the editor, a room, or a room's projector or standings.

import { show } from './lib/screen.js';
import { lobbyPage } from './lobby/page.js';
import { projectorPage } from './projector/page.js';
import { roomPage } from './room/page.js';
import { standingsPage } from './tournament/page.js';

const [section, room, view] = location.pathname.split('/').filter(Boolean).map(decoded);

if (section === 'invent') show(await (await import('./invent/page.js')).inventPage());
else
  show(!room ? lobbyPage() : view === 'standings' ? standingsPage(room) : view ? projectorPage(room) : roomPage(room));

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
