// The link that carries a visitor's token and host keys. They are in its fragment, which reaches no server or log.

import { h } from './dom.js';
import { hostKeys, inBrowser } from './storage.js';
import { t } from './words.js';

export const IDENTITY_PATH = '/me';
const HOST_PREFIX = 'host.';

/** @param {string} token */
export function identityPath(token) {
  const keys = hostKeys.rooms().map((room) => [HOST_PREFIX + room, hostKeys.get(room) ?? '']);
  return `${IDENTITY_PATH}#${new URLSearchParams([['token', token], ...keys])}`;
}

/** Null unless it has a whole token. @param {string} fragment */
export function readIdentity(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const token = fields.get('token')?.toLowerCase() ?? '';
  const keys = [...fields].filter(([name]) => name.startsWith(HOST_PREFIX));
  const rooms = keys.map(([name, key]) => [name.slice(HOST_PREFIX.length), key]);
  return /^[0-9a-f]{32}$/.test(token) ? { token, rooms } : null;
}

/** Notes that the link with today's host keys is kept somewhere else. */
export const markSaved = () => inBrowser.set('saved', hostKeys.rooms().join(' '));

/** Safari clears a site's storage after seven days without a visit, and a host key would go with it. */
export function saveReminder() {
  const saved = inBrowser.get('saved')?.split(' ') ?? [];
  return (
    hostKeys.rooms().some((room) => !saved.includes(room)) &&
    h('div.banner', {}, h('p', {}, t('me.reminder')), h('a.button', { href: IDENTITY_PATH }, t('me.save')))
  );
}
