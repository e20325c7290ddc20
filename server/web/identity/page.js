// Who the visitor is, and the link that carries that to another device.

/** @import { Ask } from '../lib/session.js' */
/** @import { Translate } from '../lib/words.js' */
import { button, copyable, field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { IDENTITY_PATH, identityPath, markSaved, readIdentity } from '../lib/identity.js';
import { download, linkWarning, roomPath, roomTitle, sharedLink } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { attempt, confirmed, notify } from '../lib/notices.js';
import { redraw } from '../lib/screen.js';
import { Session } from '../lib/session.js';
import { hostKeys, inBrowser } from '../lib/storage.js';
import { t, useStrings } from '../lib/words.js';

useStyle('identity/style.css');
/** @type {Translate<typeof import('./strings/en.js').default>} */
const say = useStrings('identity/strings');

const QUIET_ZONE = 4;

export default function identityPage() {
  /** @type {Session | null} */
  let session = null;
  addEventListener('hashchange', () => location.reload());
  followLink().then((check) => {
    session = new Session({ arrive: (ask) => check(ask, session?.me), hear() {} });
    redraw();
  });
  const secret = new SecretLink();
  return () => {
    const me = session?.me;
    const content = session && me && [naming(session, me), secret.view(session, me), former(me)];
    return session && frame(session, { kind: 'identity', title: t('me') }, h('div.stack', {}, content));
  };
}

/**
 * Takes on the identity in the address, if the visitor agrees. The server must then be asked whether it knows it.
 * @returns {Promise<(ask: Ask, me?: Wire.Welcome | null) => Promise<void>>}
 */
async function followLink() {
  const [{ hash, search }, before] = [location, inBrowser.get('token')];
  const carried = readIdentity(hash);
  history.replaceState(null, '', IDENTITY_PATH);
  if (search === '?unknown' || (hash && !carried)) notify(t('error.bad_token'));
  const isOther = before !== null && before !== carried?.token;
  let isPending = carried !== null && (!isOther || (await confirmed(say('switchSure'), say('switch'))));
  if (carried && isPending) inBrowser.set('token', carried.token);
  return async (ask, me) => {
    if (!carried || !me || !isPending) return;
    isPending = false;
    if (me.first_visit) {
      await ask({ forget: {} });
      inBrowser.set('token', before);
      return location.replace(`${IDENTITY_PATH}?unknown`);
    }
    if (isOther) inBrowser.set('former', before);
    const hadNoKeys = hostKeys.rooms().length === 0;
    carried.rooms.forEach(([room, key]) => hostKeys.set(room, key));
    if (hadNoKeys) markSaved();
    notify(t('people.renamed', { name: me.name }));
  };
}

/** @param {Session} session @param {Wire.Welcome} me */
function naming(session, me) {
  const rename = async (/** @type {Record<string, string>} */ { name }) => {
    const reply = await attempt(session.ask({ rename: { name } }));
    if (!reply) return;
    session.me = reply.welcome;
    notify(t('people.renamed', { name: reply.welcome.name }));
  };
  const name = field(t('people.name'), { name: 'name', value: me.name, required: true, maxlength: 32 });
  const link = (/** @type {string} */ room) => h('a.button', { href: roomPath(room) }, roomTitle(room));
  return h(
    'section.card.stack',
    {},
    h('h1', {}, say('youAre', { name: me.name })),
    form('inline', rename, name, h('button', {}, t('people.rename'))),
    h('div.row', {}, h('a.button.primary', { href: '/' }, say('toGames')), hostKeys.rooms().map(link)),
  );
}

/** It is shown only on request, since the screen may be a projector. */
class SecretLink {
  #isShown = false;
  /** @type {string[]} */
  #rows = [];

  /** @param {Session} session @param {Wire.Welcome} me */
  view(session, me) {
    const link = sharedLink(identityPath(me.token));
    const show = async () => {
      this.#isShown = true;
      markSaved();
      this.#rows = (await attempt(session.ask({ get_qr_code: { text: link } })))?.qr_code.rows ?? [];
    };
    const save = () => {
      download('cupmachine.txt', new Blob([`${say('secret')}\n\n${link}\n`], { type: 'text/plain' }));
      markSaved();
    };
    return h(
      'section.card.stack',
      {},
      h('h2', {}, say('carry')),
      h('p', {}, say('why')),
      h('p', {}, h('strong', {}, say('secret'))),
      this.#isShown && [this.#rows.length > 0 && qrPicture(this.#rows), copyable(say('link'), link), linkWarning()],
      h('div.row', {}, !this.#isShown && button(say('show'), show, { class: 'primary' }), button(say('file'), save)),
    );
  }
}

/** @param {string[]} rows */
function qrPicture(rows) {
  const runs = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}.5h${run[0].length}`));
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return h('svg.code', { viewBox, role: 'img', 'aria-label': t('join.qr') }, h('path', { d: runs.join('') }));
}

/** The way back, for someone who followed a link on a device that had its own visitor. @param {Wire.Welcome} me */
function former(me) {
  const token = inBrowser.get('former');
  return token !== null && token !== me.token && h('p', {}, h('a', { href: `#token=${token}` }, say('back')));
}
