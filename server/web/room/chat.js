// The room's chat, and that of a game's two players.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { form } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/words.js';

/** @param {Visit} visit */
export const roomChat = (visit) =>
  chat(visit.chat, t('tab.chat'), t('chat.message'), (text) => visit.try({ say: { text } }));

/** It stays open after the game, until the visitor finishes another. @param {Player} player @param {Showing} game */
export function tableChat({ visit }, { table: { id: table }, rival, record }) {
  const { chats, last, seats } = visit.own;
  const isOpen = !record || last?.record.id === table || seats.some((seat) => seat.table === table);
  if (!rival || !isOpen || visit.room.settings.chat === 'off') return null;
  const lines = chats.find((chat) => chat.table === table)?.lines ?? [];
  const prompt = t('chat.to', { name: rival.name });
  return h(
    'div.table-chat',
    { class: lines.length === 0 && 'silent' },
    chat(lines, t('chat.table'), prompt, (text) => visit.try({ say_at_table: { table, text } })),
  );
}

/** @param {Wire.ChatLine[]} lines @param {string} title @param {string} prompt @param {(text: string) => Promise<unknown>} send */
function chat(lines, title, prompt, send) {
  const say = async (/** @type {Record<string, string>} */ { text }, /** @type {HTMLFormElement} */ element) => {
    if (text && (await send(text))) element.reset();
  };
  const line = (/** @type {Wire.ChatLine} */ { visitor, name, text, at_ms }) =>
    h('p', { key: `${at_ms} ${visitor}` }, h('bdi.speaker', {}, name), ' ', h('bdi', {}, text));
  const said = lines.length > 0 ? lines.map(line) : h('p.faint', {}, t('chat.empty'));
  const input = h('input', { name: 'text', required: true, maxlength: 280, placeholder: prompt, 'aria-label': prompt });
  return [
    h('div.chat', { role: 'log', tabindex: 0, 'aria-label': title }, h('div', {}, said)),
    form('inline', say, h('div.field', {}, input), h('button', {}, t('chat.send'))),
  ];
}
