// The view of a broadcast, which the TV and a match share.

/** @import { Child } from '../lib/dom.js' */
/** @import { Broadcast } from './broadcast.js' */
import { address } from '../lib/address.js';
import { button, copyable } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { linkWarning, roomPath, sharedLink } from '../lib/links.js';
import { rulesOf } from '../lib/spec.js';
import { t } from '../lib/words.js';
import { movesShown } from '../room/moves.js';
import { seatOf } from '../room/seats.js';
import { scoreCard, scoreLine } from './score.js';
import { stage } from './stage.js';
import { say } from './words.js';

/** @param {Broadcast} broadcast @param {string} ifNoGame @param {Child} [extras] */
export function liveView({ visit, game, annotations, series, isSteppedBack }, ifNoGame, extras) {
  if (!game) return h('section.card.stack', {}, h('p.empty', {}, ifNoGame), extras);
  const [{ spec, roomName }, { id, players }, at] = [visit, game.table, movesShown(game)];
  const isJudged = game.isOver || players.every(({ kind }) => kind !== 'visitor');
  const isOver = series ? !series.running : false;
  return stage(
    { spec, game, annotations, at },
    {
      above: series && scoreLine(series),
      plate: (seat) => seatOf(visit, game, seat, at),
      scene: at === game.table.moves.length ? { deciding: visit.decidingSquares(game.record) } : {},
      remark: visit.room.settings.pace === 'paused' ? t('banner.paused') : undefined,
      controls: h(
        'div.row.centred',
        {},
        isSteppedBack && !isOver && button(say('live.back'), () => address.amend({ move: null }), { class: 'primary' }),
        game.record && h('a.button', { href: `${roomPath(roomName)}/review/${id}` }, t('review')),
      ),
      first: !isJudged && annotations.verdict(at) === null && h('p.faint', {}, say('live.unjudged')),
      last: [
        series && scoreCard(roomName, series),
        copyable(say('live.link'), sharedLink(location.pathname)),
        linkWarning(),
        extras,
        h('details', {}, h('summary', {}, t('rules')), h('p', {}, rulesOf(spec))),
      ],
    },
  );
}
