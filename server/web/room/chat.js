/** @import { Visit } from './visit.js' */
import { field, form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

/** @param {Visit} visit */
export function chat(visit) {
  const say = async (/** @type {Record<string, string>} */ { text }, /** @type {HTMLFormElement} */ element) => {
    if (text && (await visit.try({ say: { text } }))) element.reset();
  };
  const line = (/** @type {Wire.ChatLine} */ { visitor, name, text, at_ms }) =>
    h('p', { key: `${at_ms} ${visitor}` }, h('bdi.speaker', {}, name), ' ', h('bdi', {}, text));
  const lines = visit.chat.length > 0 ? visit.chat.map(line) : h('p.faint', {}, t('chat.empty'));
  return [
    h('div.chat', { role: 'log', tabindex: 0, 'aria-label': t('tab.chat') }, h('div', {}, lines)),
    form('inline', say, field(t('chat.message'), { name: 'text', required: true }), h('button', {}, t('chat.send'))),
  ];
}
