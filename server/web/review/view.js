// A game under review.

/** @import { Child } from '../lib/dom.js' */
/** @import { Study } from './study.js' */
import { button } from '../lib/controls.js';
import { h } from '../lib/dom.js';
import { download } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { attempt, explain } from '../lib/notices.js';
import { narrate } from '../lib/spec.js';
import { seatPlate } from '../room/seats.js';
import { lead, nameAt, prospects, valueFor } from '../watch/lead.js';
import { lineInWords, moveName } from '../watch/plan.js';
import { stage } from '../watch/stage.js';
import { say } from './words.js';

useStyle('review/style.css');

const FORMATS = /** @type {const} */ ({ json: 'json', transcript: 'txt', pgn: 'pgn' });

/** @param {Study} study @param {{name: string, texts: () => Promise<Wire.ReadRecord>}} file @param {Child} [extras] */
export function studyView(study, file, extras) {
  const { spec, game, annotations, at, moves, tried } = study;
  const moment = { spec, game, annotations, at };
  const here = study.stateAfter(moves);
  const { state = null, plies = [] } = here ?? {};
  const analysis = state?.legal.length ? study.analysisAfter(moves) : null;
  const best = analysis?.moves[0];
  const mover = state?.legal.length ? state.seat : null;
  // Until the server answers, the board stays as it was before the last move that was tried.
  const shown = tried.length > 0 ? (state ?? study.stateAfter(moves.slice(0, -1))?.state) : null;
  const last = tried.length > 0 && here ? { ...plies[moves.length - 1], move: moves[moves.length - 1] } : null;
  const score = shown?.score ?? game.ply(at)?.score_before ?? game.table.score;
  const plate = (/** @type {number} */ seat) =>
    seatPlate(spec, { seat, name: nameAt(game, seat), points: score[seat], isToMove: seat === mover });
  const ending = state && mover === null ? { value: outcomeOf(state), exact: true } : null;
  return stage(moment, {
    plate,
    lead:
      tried.length > 0
        ? prospects(spec, game, best ?? ending ?? { value: null, exact: false })
        : lead(moment, best ?? annotations.verdict(at)),
    remark: last ? narrate(spec, nameAt(game, last.seat), last) : undefined,
    scene: {
      ...(shown && { position: shown.position, last, moves }),
      legal: state?.legal ?? [],
      deciding: state?.deciding,
      play: (move) => study.play(move),
    },
    plan: best && mover !== null ? { line: [best.move, ...best.line], movers: [mover, ...best.movers] } : null,
    controls: tried.length > 0 && trial(study),
    first: [mover !== null && choices(study, mover, analysis), progress(study)],
    last: [downloads(file), extras],
  });
}

/** @param {Wire.GameState} state */
const outcomeOf = ({ winner, score }) =>
  winner === null ? 0 : (1 - 2 * winner) * (Math.abs(score[0] - score[1]) || 1);

/** @param {Study} study */
const trial = (study) =>
  h(
    'div.banner.trial',
    {},
    h('p', {}, say('trying', { moves: study.tried.map(moveName).join(' ') })),
    button(say('undo'), () => study.setTried(study.tried.slice(0, -1))),
    button(say('return'), () => study.setTried([]), { class: 'primary' }),
  );

/** Every legal move, best first. @param {Study} study @param {number} seat @param {ReturnType<Study['analysisAfter']>} analysis */
function choices(study, seat, analysis) {
  const { spec, game, at, tried, annotations } = study;
  const played = tried.length === 0 ? game.table.moves[at] : null;
  const choice = (/** @type {Wire.MoveValue} */ view) =>
    h(
      'li',
      { key: view.move },
      button(
        [
          h('b', {}, moveName(view.move), view.move === played && h('span.mark', {}, annotations.on(at)?.mark)),
          h('span.value', {}, valueFor(spec, view, seat)),
          h('small.line', {}, lineInWords(view)),
          view.move === played && h('small.played', {}, say('played')),
        ],
        () => study.play(view.move),
      ),
    );
  return h(
    'section.choices',
    {},
    h('h3', {}, say('choices', { name: nameAt(game, seat) })),
    h('ol', {}, analysis?.moves.map(choice)),
    analysis?.refusal && h('p.faint', {}, explain(analysis.refusal)),
  );
}

/** @param {Study} study */
function progress({ progress: { judged, withheld, refusal }, game }) {
  const of = game.table.moves.length;
  if (refusal) return h('p.warning', {}, explain(refusal));
  if (judged < of) return h('p.faint.judging', {}, say('judging', { n: judged, of }));
  return withheld > 0 && h('p.warning', {}, say('withheld', { n: withheld }));
}

/** @param {{name: string, texts: () => Promise<Wire.ReadRecord>}} file */
function downloads({ name, texts }) {
  const save = async (/** @type {keyof typeof FORMATS} */ format) => {
    const text = (await attempt(texts()))?.[format];
    if (text !== undefined) download(`${name}.${FORMATS[format]}`, new Blob([`${text.trimEnd()}\n`]));
  };
  const formats = /** @type {(keyof typeof FORMATS)[]} */ (Object.keys(FORMATS));
  return h(
    'section.row.downloads',
    { role: 'group', 'aria-label': say('download') },
    h('h3', {}, say('download')),
    formats.map((format) => button(say(`format.${format}`), () => save(format))),
  );
}
