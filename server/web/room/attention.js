// Telling a visitor who is not looking that someone waits: the tab's title, a sound, a vibration and a notification.

/** @import { Player } from './player.js' */
/** @import { Showing } from './showing.js' */
import { toggle } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { notify } from '../lib/notices.js';
import { alertsAre, closeAlert, setAlerts, setSound, showAlert, sound, soundIsOn } from '../lib/signals.js';
import { known, t } from '../lib/words.js';
import { offerInWords } from './offers.js';
import { resultOf } from './results.js';

/** @typedef {{key: string, text: string, isTurn?: boolean}} Call */

/** Gives a function to call with each drawing. It signals what is new, and gives what the title should say. @param {Player} player */
export function attention(player) {
  /** Null until the first drawing, in which nothing is news. @type {Set<string> | null} */
  let heard = null;
  /** @type {{game: Showing | null, moves: number, isOver: boolean}} */
  let seen = { game: null, moves: 0, isOver: false };
  return () => {
    const [calls, game] = [callsOn(player), player.shown];
    const now = { game, moves: game?.table.moves.length ?? 0, isOver: Boolean(game?.record) };
    const isSame = game !== null && game === seen.game && (game.rival || game.isOnOneScreen);
    const ending = isSame && game.record && !seen.isOver && resultOf(player.visit.spec, game.record, game.seat);
    const call = calls.find(({ key }) => heard?.has(key) === false);
    const isPlainTurn = call?.isTurn && isSame && !document.hidden;
    if (ending) sound('end');
    else if (call) sound(isPlainTurn ? 'turn' : 'call');
    else if (isSame && now.moves > seen.moves) sound('move');
    const news = ending || call?.text;
    if (news && !document.hasFocus()) showAlert(news);
    if (document.hasFocus()) closeAlert();
    [heard, seen] = [new Set(calls.map(({ key }) => key)), now];
    return calls[0]?.text;
  };
}

/** All that waits for the visitor's answer. @param {Player} player @returns {Call[]} */
function callsOn(player) {
  const { own, me } = player.visit;
  const games = player.ownGames.filter((game) => game.rival && player.hears(game));
  const inGame = (/** @type {Showing} */ { table: { id, turn, offer, moves }, seat, rival }) => {
    const text = offer && offer.seat !== seat && known('offered', offer.kind, { name: rival?.name ?? '' });
    return [
      ...(text ? [{ key: `${id} ${offer.kind}`, text }] : []),
      ...(turn?.seat === seat ? [{ key: `${id} ${moves.length}`, text: t('turn.yours'), isTurn: true }] : []),
    ];
  };
  const offers = own.offers.filter(({ to }) => to?.id === me);
  return [...games.flatMap(inGame), ...offers.map((offer) => ({ key: offer.id, text: offerInWords(player, offer) }))];
}

export function signalSwitches() {
  const alerts = alertsAre();
  const flipAlerts = async () => (await setAlerts(alerts !== 'on')) || notify(t('signal.blocked'));
  return h(
    'div.row',
    {},
    toggle(t('signal.sound'), soundIsOn(), () => setSound(!soundIsOn())),
    alerts !== 'missing' && toggle(t('signal.alerts'), alerts === 'on', flipAlerts),
  );
}
