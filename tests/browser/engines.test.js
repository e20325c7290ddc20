// The main flows in each engine, and a random walk of all three that compares each page with a freshly loaded one.

import assert from 'node:assert/strict';
import { ENGINES } from './engines.js';
import { eventually, scenario } from './support.js';

const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS = Number(process.env.WALK_STEPS ?? 30);
const ONLINE = '[data-connection=online] :is(.stage, .wall)';

/** How likely each button is to be pressed when it is on show. */
const BUTTONS = {
  Accept: 40,
  Decline: 8,
  'Play again': 15,
  'Go to the game': 5,
  Challenge: 1,
  'Offer a draw': 3,
  'Take back': 3,
  'Give up': 2,
  Abort: 1,
  Cancel: 2,
  Withdraw: 2,
  OK: 6,
  Replay: 4,
  '‹': 1,
  '›': 1,
  'Back to now': 8,
  'Back to the room': 2,
  Watch: 3,
  'Stop watching': 2,
  Send: 2,
  Games: 0.5,
  Leaderboard: 0.5,
  People: 2,
  'Two on this screen': 1,
  Play: 20,
};

/** The same in a classroom, where the host's controls are pressed too. A menu goes by its label. */
const CLASS_BUTTONS = {
  'Play the machine': 30,
  'Play again': 20,
  'Go to the game': 10,
  'Back to the room': 2,
  'Give up': 2,
  'Free play': 6,
  Pause: 2,
  Rounds: 6,
  Steps: 3,
  'Start round': 8,
  'Draw a ball': 15,
  'Who plays?': 15,
  Learning: 1,
  Locked: 2,
  Project: 1.5,
  Remove: 15,
  'Undo lessons': 4,
  'Reset the machine': 1,
  'Ask for first names': 2,
  'Tell the teacher': 15,
  'On the projector': 2,
  Countdown: 1,
  'Stop the countdown': 3,
};

scenario('three engines play each other, and always show what a fresh page would', async (school, test) => {
  await school.command('teacher', 'room', 'create', 'room', '--game', 'kalah:3x2');
  const room = `http://127.0.0.1:${school.port}/r/room`;
  const visitor = async ([name, start]) => {
    const open = await start(school);
    const [page, twin] = [await open(), await open()];
    await page.go(room);
    await watchForErrors(page);
    return { name, page, twin, open };
  };
  const visitors = [];
  for (const engine of Object.entries(ENGINES)) visitors.push(await visitor(engine));

  for (const [index, maker] of visitors.entries()) {
    const friend = visitors[(index + 1) % visitors.length];
    await test.test(`${maker.name} invites ${friend.name}`, () => playFriend(maker.page, friend.page, room));
  }
  await test.test(`a walk of ${STEPS} steps from seed ${SEED}`, () => walk(school, visitors, BUTTONS));
  await test.test('the same in a classroom', async () =>
    walk(school, await formClass(school, visitors), CLASS_BUTTONS),
  );
});

async function playFriend(maker, friend, room) {
  await maker.press('room');
  await maker.press('Invite a friend');
  await maker.hit('[name=rated]');
  await maker.press('Make the invitation');
  await maker.has('.start [readonly]');
  const link = await maker.run(() => document.querySelector('.start [readonly]').value);
  assert.ok(link.startsWith(`${room}?join=`), link);
  await leave(friend, () => friend.go(link));
  await friend.sees('invites you to play');
  await friend.press('Accept');
  await friend.has('.table-chat input');
  await friend.type('.table-chat input', 'Hello');
  await friend.press('Send');
  await maker.sees('Hello');

  const isOver = (page) => page.run(() => document.querySelector('.commentary.over') !== null);
  const playOn = async () => {
    for (const page of [maker, friend]) await page.move();
    return (await isOver(maker)) && isOver(friend);
  };
  await eventually(playOn, true);
  await leave(maker, () => maker.reload());
  await maker.has('.rating :is(.gain, .loss)');
  await maker.press('Play again');
  await friend.press('Accept');
  await friend.press('Abort');
  await maker.sees('Stopped.');
}

/** The first visitor becomes the host, and gets a projector. */
async function formClass(school, visitors) {
  const [{ link, name, host_key }] = await school.command(
    'teacher',
    'room',
    'create',
    'class',
    '--game',
    'sticks:4',
    '--classroom',
  );
  const [host] = visitors;
  await host.page.run(([name, key]) => localStorage.setItem(`host:${name}`, key), [name, host_key]);
  for (const { page } of visitors) await leave(page, () => page.go(link));
  const projector = await host.open();
  await projector.go(`${link}/projector`);
  await watchForErrors(projector);
  return [...visitors, { name: 'projector', page: projector, twin: host.twin }];
}

/** Lets back in whomever the host has just removed, so that the walk keeps its pupils. */
async function readmit([host, ...others]) {
  await host.page.press('Let back in');
  await eventually(() => host.page.run(() => document.querySelectorAll('.roster .removed').length), 0);
  // Outside `main`, every page has a hidden farewell for old browsers.
  const isOut = ({ page }) => page.run(() => document.querySelector('main .farewell') !== null);
  const states = () => Promise.all(others.map(isOut));
  await eventually(async () => (await states()).filter(Boolean).length, 1);
  const { page } = others[(await states()).indexOf(true)];
  await leave(page, () => page.reload());
}

async function walk(school, visitors, weights) {
  let state = SEED;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const steps = [];
  for (let step = 1; step <= STEPS; step++) {
    const { name, page } = visitors[Math.floor(random() * visitors.length)];
    const [kind, choice, isDouble] = [random(), random(), random() < 0.25];
    if (kind < 0.03 || step === Math.floor(STEPS / 2)) {
      steps.push('restart');
      await school.kill();
      await school.start();
    } else if (kind < 0.08) {
      steps.push(`${name} reloads`);
      await leave(page, () => page.reload());
    } else if (kind < 0.14) {
      steps.push(`${name} drops`);
      await page.run(() => dispatchEvent(new Event('pagehide')));
    } else {
      const label = await page.run(pressSomething, { weights, choice, isDouble });
      steps.push(`${name}: ${label}`);
      if (label.startsWith('Remove')) await readmit(visitors);
    }
    for (const { page } of visitors) await page.has(ONLINE);
    const checked = step === STEPS ? visitors : [visitors[step % visitors.length]];
    for (const visitor of checked) {
      await matchesFreshPage(visitor).catch((difference) =>
        assert.fail(`${visitor.name}, after\n${steps.join('\n')}\n${difference.message}`),
      );
    }
  }
  if (process.env.WALK_SEED) console.log(steps.join('\n'));
}

/** A second window loads the address, so that the first keeps whatever it has gathered. */
async function matchesFreshPage({ page, twin }) {
  let loaded = null;
  const compare = async () => {
    const address = await page.run(() => location.href);
    if (address !== loaded) await twin.go((loaded = address));
    assert.deepEqual(await page.run(shown), await twin.run(shown));
  };
  await eventually(compare, undefined);
  await twin.go('about:blank');
  assert.deepEqual(await page.run(() => window.errors), []);
}

/** Loads another document, once this one is seen to have had no error. */
async function leave(page, navigate) {
  assert.deepEqual(await page.run(() => window.errors), []);
  await navigate();
  await watchForErrors(page);
}

async function watchForErrors(page) {
  await page.run(() => {
    window.errors = [];
    addEventListener('error', ({ message }) => window.errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => window.errors.push(`${reason} ${reason.stack}`));
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => window.errors.push(violatedDirective));
  });
  await page.has(ONLINE);
}

/** Runs in the page. Running clocks are left out, and so is the turn in a game that only one window is told of.
 * A projector lingers on a finished game, so there only the class and the scene count. */
function shown() {
  const main = document.querySelector('main').cloneNode(true);
  main.querySelectorAll('.clock.running, .banner [role=timer], .countdown, .standing').forEach((part) => part.remove());
  if (main.querySelector('.wall'))
    main.querySelectorAll('.spotlight, .shelf, .cup-note, .joining').forEach((part) => part.remove());
  const leaves = [...main.querySelectorAll('*')].filter((part) => [...part.childNodes].some((node) => node.data));
  return {
    text: leaves.map((part) => part.textContent),
    chosen: [
      ...document.querySelectorAll(':is(.pace, .class, .host) :is([aria-pressed=true], [aria-checked=true])'),
    ].map((part) => part.textContent),
    position: main.querySelector('.board')?.dataset.position ?? null,
    moves: [...main.querySelectorAll('[data-target]')].map((target) => target.dataset.target),
  };
}

/** Runs in the page. */
function pressSomething({ weights, choice, isDouble }) {
  const weightOf = (part) => {
    if (part.dataset.target) return 12;
    const name = part.options ? part.getAttribute('aria-label') : part.textContent.replace(/ \d+$/, '');
    return name === 'Challenge' && part.form ? 60 : (weights[name] ?? 0);
  };
  const parts = [...document.querySelectorAll(':is(main, .projector .tools) :is(button, select, [data-target])')];
  let rest = choice * parts.reduce((sum, part) => sum + weightOf(part), 0);
  const part = parts.find((part) => (rest -= weightOf(part)) < 0);
  if (!part) return 'nothing';
  const { text, name, clock, rated } = part.form?.elements ?? {};
  if (text) text.value = `Line ${choice}`;
  if (name && part.textContent === 'Tell the teacher') name.value = `Zoé ${choice}`;
  if (clock) clock.value = ['', '10m', '3d'][Math.floor(choice * 1000) % 3];
  if (rated) rated.checked = choice < 0.5;
  const label = part.getAttribute('aria-label') ?? part.textContent;
  if (part.options) part.selectedIndex = Math.floor(choice * 1000) % part.options.length;
  const click = () =>
    part.dispatchEvent(new MouseEvent(part.options ? 'change' : 'click', { bubbles: true, cancelable: true }));
  click();
  if (isDouble) click();
  document.querySelectorAll('dialog .primary').forEach((button) => button.click());
  return isDouble ? `${label}, twice` : label;
}
