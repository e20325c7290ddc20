// Minimax and alpha-beta, a step at a time, from a position that the visitor sets up.

/** @import { Visit } from '../room/visit.js' */
/** @import { Step } from './steps.js' */
import { board, smallBoard } from '../boards/board.js';
import { address } from '../lib/address.js';
import { button, menu, segments, withValue } from '../lib/controls.js';
import { answers } from '../lib/describe.js';
import { h } from '../lib/dom.js';
import { frame } from '../lib/frame.js';
import { roomPath, roomTitle } from '../lib/links.js';
import { useStyle } from '../lib/loading.js';
import { redraw } from '../lib/screen.js';
import { t } from '../lib/words.js';
import { quietVisit, waiting } from '../watch/frame.js';
import { treeFigure, valueText } from './figure.js';
import { stepsOf } from './steps.js';
import { say } from './words.js';

useStyle('tree/style.css');

const DEPTHS = ['1', '2', '3', '4', '5', '6'];

/** @type {ReturnType<typeof answers<Wire.GameDescription | 'refused'>>} */
const descriptions = answers(50);
let stepCount = 0;

/** @param {string} room */
export default function treePage(room) {
  const visit = quietVisit(room);
  const title = roomTitle(room);
  const tools = h('h1.room-name', {}, h('a', { href: roomPath(room) }, title));
  addEventListener('keydown', ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !(target instanceof Element && target.closest('.board, select'))) goTo(stepTaken() + by);
  });
  return () => frame(visit.session, { title, kind: 'searching', tools }, visit.hasEntered ? content(visit) : waiting());
}

const stepTaken = () => Math.min(address.number('step') ?? 0, stepCount - 1);

/** @param {number} step */
function goTo(step) {
  address.amend({ step: Math.max(0, Math.min(step, stepCount - 1)) });
  redraw(showCurrent);
}

const showCurrent = () =>
  document.querySelector('.node.current')?.scrollIntoView({ block: 'nearest', inline: 'center' });

/** @param {Visit} visit */
function content({ session, spec }) {
  const moves = address.get('moves')?.split(' ').filter(Boolean) ?? [];
  const [agent, depth] = [address.has('minimax') ? 'minimax' : 'alphabeta', address.get('depth') ?? ''];
  const described = (/** @type {string | null} */ tree) =>
    descriptions(`${tree} ${moves}`, () =>
      session.ask({ describe_game: { game: spec.text, moves, tree } }).then(
        (reply) => reply.game_description,
        () => 'refused',
      ),
    );
  const [start, searched] = [described(null), described(depth ? `${agent}:depth=${depth}` : agent)];
  const state = start === 'refused' ? null : start?.state;
  const change = (/** @type {import('../lib/address.js').Query} */ changes) =>
    address.amend({ ...changes, step: null });
  const setUp = (/** @type {string[]} */ played) => change({ moves: played.join(' ') || null });
  /** @type {[string, string][][]} */
  const [agents, depths] = [
    [
      ['minimax', 'Minimax'],
      ['alphabeta', say('alphabeta')],
    ],
    ['', ...DEPTHS].map((each) => [each, each || say('automatic')]),
  ];
  return [
    searched === 'refused'
      ? h('p.card.warning', {}, say('tooLarge'))
      : searched
        ? search(spec, searched.tree)
        : waiting(),
    h(
      'section.card.stack.set-up',
      {},
      h('h2', {}, say('setUp')),
      h('p.faint', {}, say('setUpHow')),
      state &&
        board({ spec, position: state.position, legal: state.legal, moves, play: (move) => setUp([...moves, move]) }),
      moves.length > 0 && button(say('undo'), () => setUp(moves.slice(0, -1))),
      segments(say('title'), agents, agent, (chosen) => change({ minimax: chosen === 'minimax' })),
      menu(say('depth'), depths, depth, { onchange: withValue((chosen) => change({ depth: chosen || null })) }),
    ),
  ];
}

/** @param {import('../lib/spec.js').Spec} spec @param {Wire.TreeNode[]} nodes */
function search(spec, nodes) {
  const steps = stepsOf(nodes);
  if (stepCount !== steps.length) redraw(showCurrent);
  stepCount = steps.length;
  const at = stepTaken();
  const control = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ to) =>
    button(sign, () => goTo(to), { 'aria-label': label, 'aria-disabled': to === at || !steps[to] });
  return h(
    'section.card.stack',
    {},
    h('h2', {}, say('title')),
    h('p.faint', {}, say('key')),
    treeFigure(nodes, steps.slice(0, at + 1)),
    h(
      'div.row.steps',
      {},
      control('«', say('restart'), 0),
      control('‹', t('replay.previous'), at - 1),
      control('›', say('next'), at + 1),
      control('»', say('finish'), steps.length - 1),
    ),
    h(
      'div.present',
      {},
      smallBoard({ spec, position: nodes[steps[at].node].position }),
      h('p', { 'aria-live': 'polite' }, inWords(nodes, steps[at])),
    ),
  );
}

/** @param {Wire.TreeNode[]} nodes @param {Step} step */
function inWords(nodes, { kind, node, value, from, reveals }) {
  const side = nodes[node].maximises ? 'max' : 'min';
  const values = { value: valueText(value ?? 0), found: valueText(nodes[from ?? node].value ?? 0), n: reveals.length };
  if (kind === 'leaf') return say(nodes[node].is_estimate ? 'estimate' : 'result', values);
  if (kind !== 'end') return say(`${kind}.${side}`, values);
  const visited = nodes.filter((each) => each.value !== null).length;
  return say('end', { ...values, move: nodes[from ?? 0].move ?? '', n: visited });
}
