// What surrounds the pages of a room's spectators: the way back to the room, and to each other.

/** @import { Child } from '../lib/dom.js' */
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { isSolitary } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { Visit } from '../room/visit.js';
import { say } from './words.js';

useStyle('watch/frame.css');

const PAGES = /** @type {const} */ (['tv', 'watch', 'standings', 'league']);

/** A stay that follows nothing. @param {string} room @param {() => unknown} [onArrival] */
export const quietVisit = (room, onArrival = () => {}) =>
  new Visit(room, { onlyWatches: true, entry: () => ({ follow: {} }), catchUp: onArrival, hear() {} });

/** @param {Visit} visit @param {string} page @param {() => Child} content Called once the room is entered. */
export function spectatorFrame(visit, page, content) {
  const [title, path] = [roomTitle(visit.roomName), roomPath(visit.roomName)];
  const link = (/** @type {typeof PAGES[number]} */ name) =>
    h('a', { href: `${path}/${name}`, 'aria-current': name === page ? 'page' : null }, say(`page.${name}`));
  const pages = visit.hasEntered && isSolitary(visit.spec) ? PAGES.slice(0, 2) : PAGES;
  return frame(
    visit.session,
    { title, kind: `spectating ${page}`, tools: h('h1.room-name', {}, h('a', { href: path }, title)) },
    h('nav.sections', {}, pages.map(link)),
    visit.hasEntered ? content() : waiting(),
  );
}

export const waiting = () => h('p.empty', {}, t('connecting'));

/** The number at the end of the page's path, if there is one. */
export function idInPath() {
  const [, id] = location.pathname.match(/\/(\d{1,15})\/?$/) ?? [];
  return id ? Number(id) : null;
}
