// Short messages that come and go, and questions that need an answer.

import { h, patch } from './dom.js';
import { redraw } from './screen.js';
import { Refusal } from './session.js';
import { known, language, t } from './words.js';

const SHOWN_MS = 6000;
/** Unless these have a reason, only the server's own sentence says what exactly is wrong. It is English. */
const DETAILED = ['bad_spec', 'bad_value', 'bad_name', 'not_allowed', 'limit_reached'];

let notice = '';
let timer = 0;

/** @param {string} text */
export function notify(text) {
  notice = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(''), SHOWN_MS + 30 * text.length);
  redraw();
}

/** @param {import('./session.js').Cause} refusal */
export function explain({ code, message, reason, values }) {
  const exact = reason && known('error', reason, values);
  const general = known('error', code);
  if (!exact && language === 'en' && message && (!general || DETAILED.includes(code))) return asSentence(message);
  return exact || general || t('error.other');
}

/** The server writes its messages without a capital or a full stop. @param {string} message */
export const asSentence = (message) => message[0].toUpperCase() + message.slice(1).replace(/[^.?]$/, '$&.');

/** Shows a refusal in place of throwing it. @template T @param {Promise<T>} work @returns {Promise<T | null>} */
export async function attempt(work) {
  try {
    return await work;
  } catch (why) {
    if (!(why instanceof Refusal)) throw why;
    notify(explain(why));
    return null;
  } finally {
    redraw();
  }
}

export const notices = () => h('div.notices', { role: 'alert' }, notice !== '' && h('p.notice', {}, notice));

/** Asks before something that cannot be undone. @param {string} question @param {string} verb */
export function confirmed(question, verb) {
  // A second press must not ask again, or the action would be done twice.
  if (document.querySelector('dialog')) return Promise.resolve(false);
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-labelledby', 'question');
  const buttons = [
    h('button', { onclick: () => dialog.close() }, t('cancel')),
    h('button.primary.danger', { onclick: () => dialog.close('yes') }, verb),
  ];
  patch(dialog, [], [h('p', { id: 'question' }, question), h('div.row.end', {}, buttons)]);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}
