// Links to this server, as others must type them.

import { h } from './dom.js';
import { inBrowser } from './storage.js';
import { t } from './words.js';

/** @param {string} room */
export const roomPath = (room) => `/r/${encodeURIComponent(room)}`;

/** @param {string} name */
const setting = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute('content');

/** A teacher who opened `localhost` must still hand out an address that phones can reach. */
export function sharedOrigin() {
  const origin = new URL(setting('public-url') || location.origin);
  const shared = setting('shared-host');
  if (shared && isLoopback(origin.hostname)) origin.hostname = shared;
  return origin;
}

/** @param {string} host */
const isLoopback = (host) => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(host);

/** @param {string} path */
export const sharedLink = (path) => sharedOrigin().origin + path;

/** To show beside a link for others, in case only this computer can open it. */
export const linkWarning = () => isLoopback(sharedOrigin().hostname) && h('p.warning', {}, t('join.loopback'));

/** @param {string} link */
export const qrCode = (link) => h('img.qr', { src: `/qr.svg?link=${encodeURIComponent(link)}`, alt: t('join.qr') });

/** The room whose earlier machine this one keeps, if it is an archive. @param {string} room */
export const archiveOf = (room) => room.includes('.') && room.split('.')[0];

/** The title that a room had when this browser was last in it, or else its name without the secret part. @param {string} room @returns {string} */
export function roomTitle(room) {
  const [name, archive] = room.split('.');
  const title = inBrowser.get(`title:${name}`) ?? name.replace(/-[0-9a-f]{20}$/, '');
  return archive ? t('archive.title', { title, n: parseInt(archive) }) : title;
}

/** Hands the visitor a file. @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
