// What surrounds every page: the masthead, the state of the connection, and notices.

/** @import { Child } from './dom.js' */
/** @import { Session } from './session.js' */
import { select, withValue } from './controls.js';
import { h } from './dom.js';
import { explain, notices, notify } from './notices.js';
import { LANGUAGES, language, setLanguage, t } from './words.js';

/**
 * @param {Session} session @param {{title?: string, kind: string, tools?: Child, wayIn?: Child}} page `wayIn` is shown to whoever is kept out.
 * @param {Child[]} content
 */
export function frame(session, { title, kind, tools, wayIn }, ...content) {
  const wanted = title ? `${title} · cupmachine` : 'cupmachine';
  if (document.title !== wanted) document.title = wanted;
  const { ended, state } = session;
  const trouble = session.lacksDatabase ? 'noDatabase' : 'offline';
  return h(
    'div.frame',
    { class: ended ? null : kind, 'data-connection': state },
    h('header.masthead', {}, brand(), h('div.row.tools', {}, !ended && tools, languageMenu())),
    h('div', { role: 'status' }, state === 'offline' && !ended && h('p.offline', {}, t(trouble))),
    h('main', {}, ended ? farewell(explain(ended), ['locked', 'removed'].includes(ended.code) && wayIn) : content),
    notices(),
  );
}

function brand() {
  const cup = h(
    'svg',
    { viewBox: '0 0 32 32', 'aria-hidden': true },
    h('path.outline', { d: 'M4 4h24l-3.2 22.3a3 3 0 0 1-3 2.7H10.2a3 3 0 0 1-3-2.7z' }),
    h('circle.colour-0', { cx: 12.2, cy: 22.5, r: 3.7 }),
    h('circle.colour-1', { cx: 19.8, cy: 22.5, r: 3.7 }),
    h('circle.colour-0', { cx: 16, cy: 15.8, r: 3.7 }),
  );
  return h('a.brand', { href: '/', 'aria-label': 'cupmachine' }, cup, h('span', {}, 'cupmachine'));
}

function languageMenu() {
  const onchange = withValue((code) => setLanguage(code).catch(() => notify(t('notLoaded'))));
  return select(Object.entries(LANGUAGES), language, { 'aria-label': t('language'), onchange });
}

/** @param {string} why @param {Child} wayIn */
const farewell = (why, wayIn) =>
  h('section.card.farewell', {}, h('h1', {}, why), h('a.button.primary', { href: '/' }, t('toLobby')), wayIn);
