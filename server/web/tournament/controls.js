// The host's buttons for a tournament that is not over.

/** @import { LatestTournament } from './latest.js' */
import { button } from '../lib/controls.js';
import { confirmed } from '../lib/notices.js';
import { say } from './words.js';

/** @param {LatestTournament} latest @param {Wire.Tournament} tournament */
export function hostButtons(latest, { id, state, entrants }) {
  const cancel = async () =>
    (await confirmed(say('cancel.sure'), say('cancel'))) && latest.send({ cancel_tournament: { id } });
  const start = () => latest.send({ start_tournament: { id } });
  return [
    state === 'open' && button(say('start'), start, { class: 'primary', disabled: entrants.length < 2 }),
    button(say('cancel'), cancel, { class: 'quiet danger' }),
  ];
}
