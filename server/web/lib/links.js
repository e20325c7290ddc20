// Links to this server, as others must type them.

import { h } from './dom.js';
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

/** A room's name without the secret part that an unlisted one has. @param {string} room */
export const roomTitle = (room) => room.replace(/-[0-9a-f]{20}$/, '');

/** Hands the visitor a file. @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
