// Sounds, vibration and the system's notifications.

import { redraw } from './screen.js';
import { inBrowser } from './storage.js';

/** The pitches of each sound in hertz, and how long the phone shakes. */
const SOUNDS = {
  move: { pitches: [330], shakeMs: 0 },
  turn: { pitches: [494], shakeMs: 40 },
  call: { pitches: [587, 784], shakeMs: 200 },
  end: { pitches: [659, 523, 392], shakeMs: 120 },
};
const NOTE_SECONDS = 0.13;

/** Browsers allow sound and vibration only once the page has been touched. @type {AudioContext | null} */
let audio = null;
/** @type {Promise<ServiceWorkerRegistration> | null} */
let worker = null;
let isAlerting = false;

for (const name of ['click', 'keyup']) {
  addEventListener(name, () => {
    if (!soundIsOn() || !window.AudioContext) return;
    audio ??= new AudioContext();
    // Safari stops it again after a call or a locked screen.
    if (audio.state !== 'running') audio.resume().catch(() => {});
  });
}

export const soundIsOn = () => inBrowser.get('sound') !== 'off';

/** @param {boolean} isOn */
export const setSound = (isOn) => inBrowser.set('sound', isOn ? 'on' : 'off');

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!audio || !soundIsOn()) return;
  const { pitches, shakeMs } = SOUNDS[name];
  if (shakeMs > 0 && !document.hidden) navigator.vibrate?.(shakeMs);
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { type: 'triangle', frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** Notifications are missing over plain HTTP, and in Safari on a phone. */
export function alertsAre() {
  if (!('serviceWorker' in navigator && 'Notification' in window)) return 'missing';
  return Notification.permission === 'granted' && inBrowser.get('alerts') === 'on' ? 'on' : 'off';
}

/** False if the browser forbids them. @param {boolean} isOn */
export async function setAlerts(isOn) {
  const isAllowed = !isOn || (await Notification.requestPermission()) === 'granted';
  inBrowser.set('alerts', isOn && isAllowed ? 'on' : 'off');
  redraw();
  return isAllowed;
}

/** @param {string} text */
export async function showAlert(text) {
  if (alertsAre() !== 'on') return;
  isAlerting = true;
  worker ??= startWorker();
  const options = { body: 'cupmachine', tag: location.pathname, data: location.href, renotify: true };
  await worker.then((active) => active.showNotification(text, options)).catch(() => (worker = null));
}

export async function closeAlert() {
  if (!isAlerting) return;
  isAlerting = false;
  const shown = await worker?.then((active) => active.getNotifications({ tag: location.pathname })).catch(() => []);
  shown?.forEach((notification) => notification.close());
}

/** Chrome on a phone shows a notification only for a service worker. */
async function startWorker() {
  const { href } = new URL('../alerts-worker.js', import.meta.url);
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy('worker', { createScriptURL: () => href });
  // eslint-disable-next-line no-restricted-properties -- `alertsAre` has checked for it.
  const registration = await navigator.serviceWorker.register(policy?.createScriptURL('') ?? href);
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== 'redundant') {
    await new Promise((changed) => starting.addEventListener('statechange', changed, { once: true }));
  }
  return registration;
}
