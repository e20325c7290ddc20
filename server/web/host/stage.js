// The host's say over the projector: what it shows, and a countdown.

/** @import { Choice } from '../lib/controls.js' */
/** @import { Visit } from '../room/visit.js' */
import { button, select, withValue } from '../lib/controls.js';
import { duration } from '../lib/words.js';
import { command } from './pace.js';
import { say } from './words.js';

const SCENES = /** @type {const} */ (['cups', 'changes', 'podium', 'join']);
const COUNTDOWNS_S = [30, 60, 120, 300];

/** With no scene chosen, a finished round shows what it has changed. @param {Visit} visit */
export function sceneOf({ class: { scene, pupils, guide }, room }) {
  const isDone = (/** @type {Wire.Pupil} */ { present, playing, result }) => !playing && (result || !present);
  const isRoundOver = room.settings.pace === 'rounds' && pupils.some(({ result }) => result) && pupils.every(isDone);
  return SCENES.find((known) => known === scene) ?? (isRoundOver && !guide ? 'changes' : 'cups');
}

/** @param {Visit} visit */
export function stageControls(visit) {
  const scenes = SCENES.map((scene) => /** @type {Choice} */ ([scene, say(`scene.${scene}`)]));
  const times = COUNTDOWNS_S.map((seconds) => /** @type {Choice} */ ([String(seconds), duration(seconds * 1000)]));
  const countDown = (/** @type {number} */ seconds) => command(visit, 'countdown', { seconds });
  return [
    select(scenes, sceneOf(visit), {
      'aria-label': say('scene'),
      onchange: withValue((scene) => command(visit, 'show', { scene })),
    }),
    visit.countdownMs === null
      ? select([['0', say('countdown')], ...times], '0', {
          'aria-label': say('countdown'),
          onchange: withValue((seconds) => countDown(Number(seconds))),
        })
      : button(say('countdown.stop'), () => countDown(0)),
  ];
}
