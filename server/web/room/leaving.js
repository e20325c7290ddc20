// What leaving the room would cost, and a question before a link does it.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
/** @import { Visit } from './visit.js' */
import { confirmed } from '../lib/notices.js';
import { duration, t } from '../lib/words.js';
import { isSlow } from './terms.js';

/** @param {Showing} game */
const isLostByAbsence = ({ table, note }) => !isSlow(table.clock) && !note?.waiting;

/** @param {Visit} visit @param {Showing} game */
export function deadlineInWords({ own }, game) {
  if (!isLostByAbsence(game)) return t('leave.free');
  return t(game.table.clock ? 'leave.timed' : 'leave.deadline', { time: duration(own.grace_ms) });
}

/** @param {Player} player */
export function askBeforeLeaving(player) {
  addEventListener('click', async (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target || link?.download;
    const game = player.ownGames.find((game) => player.hears(game) && isLostByAbsence(game));
    if (!link || opensElsewhere || !game || player.visit.session.ended) return;
    event.preventDefault();
    if (await confirmed(deadlineInWords(player.visit, game), t('leave'))) location.assign(link.href);
  });
}
