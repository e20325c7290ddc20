// The page for everyone: a screen reader, a small screen, a tab in the background, and a browser that is too old.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import { PHONE, confirm, eventually, friends, invite, move, press, scenario, sees, turn } from './support.js';

async function isAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(faults, []);
}

scenario('axe finds no fault from the front page to a replay, in light or dark', async (school) => {
  const one = await school.open('/', { colorScheme: 'dark' });
  await one.getByRole('link', { name: 'Reversi' }).first().waitFor();
  await isAccessible(one);
  await one.goto(`${school.origin}/r/kalah`);
  await sees(one, 'Play the machine');
  await isAccessible(one);
  const two = await school.open(await invite(one, { clock: '10m', rated: true }), PHONE);
  await sees(two, 'invites you to play');
  for (const page of [one, two]) await isAccessible(page);
  await press(two, 'Accept');
  await move(one);
  await move(two);
  await turn(one);
  await press(one, 'Offer a draw');
  await sees(two, 'offers a draw');
  for (const page of [one, two]) await isAccessible(page);
  await confirm(one, 'Give up');
  await press(two, 'Replay');
  await press(two, 'Leaderboard');
  await two.locator('.ranks').waitFor();
  await isAccessible(two);
});

scenario('board, clocks and offers fit a phone, upright or on its side', async (school) => {
  const [one, two] = await friends(school, 'reversi', { clock: '10m' });
  await move(one);
  await move(two);
  await turn(one);
  await press(one, 'Offer a draw');
  await sees(two, 'offers a draw');
  const hidden = () => {
    scrollTo(0, 0);
    const parts = [...document.querySelectorAll('.board .picture, .seat .clock, .side .banner')];
    const isOutside = ({ right, bottom }) => right > innerWidth || bottom > innerHeight;
    return parts.filter((part) => isOutside(part.getBoundingClientRect())).map((part) => part.classList.value);
  };
  for (const [width, height] of [
    [360, 660],
    [740, 360],
  ]) {
    await two.setViewportSize({ width, height });
    await eventually(() => two.evaluate(hidden), []);
    assert.ok((await two.locator('.board .picture').boundingBox()).height > 320);
  }
});

scenario('a tab in the background changes its title, rings and notifies', async (school) => {
  const one = await school.open(`http://127.0.0.1:${school.port}/r/reversi`, { permissions: ['notifications'] });
  const two = await school.open(await invite(one));
  await press(two, 'Accept');
  await one.getByRole('switch', { name: 'Notify me' }).click();
  await move(one);
  await one.evaluate(() => {
    window.signals = [];
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.signals.push('tone');
    ServiceWorkerRegistration.prototype.showNotification = async (text) => window.signals.push(text);
    // Chromium's shell grants the permission, but reports it as denied.
    Object.defineProperty(Notification, 'permission', { value: 'granted' });
    Object.defineProperties(document, { hidden: { value: true }, hasFocus: { value: () => false } });
    window.requestAnimationFrame = () => {};
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
  });
  await move(two);
  await eventually(() => one.title(), '● Your move · reversi · cupmachine');
  await eventually(() => one.evaluate(() => [...new Set(window.signals)]), ['tone', 'Your move']);
});

scenario('a quiet page pings once a minute, and looks for a lost server over HTTP', async (school) => {
  const page = await school.open('about:blank');
  const seen = { sockets: 0, pings: 0, probes: 0 };
  page.on('websocket', (socket) => {
    seen.sockets++;
    socket.on('framesent', ({ payload }) => (seen.pings += payload.includes('"ping"')));
  });
  page.on('request', (request) => (seen.probes += request.method() === 'HEAD'));
  await page.clock.install();
  await page.goto(`${school.origin}/r/sticks/standings`);
  await sees(page, 'no tournament');
  await page.clock.fastForward(45_000);
  const pings = seen.pings;
  await page.clock.fastForward(16_000);
  await eventually(() => seen.pings, pings + 1);
  await school.kill();
  await eventually(() => seen.probes >= 3, true);
  assert.equal(seen.sockets, 1);
  await school.start();
  await page.locator('[data-connection=online]').waitFor();
});

scenario('a browser that is too old is told so, in its language', async (school) => {
  const page = await school.open('about:blank', { locale: 'fr' });
  await page.addInitScript(() => delete window.HTMLDialogElement);
  await page.goto(`${school.origin}/r/sticks`);
  assert.match(await page.locator('body').innerText(), /^Ce navigateur est trop ancien[^\n]*$/);
});
