// A whole game of each kind, by touch, mouse and keyboard.

import assert from 'node:assert/strict';
import { PHONE, confirm, eventually, lessons, move, playOut, position, press, scenario, sees } from './support.js';
import { showsStoredCups, turn } from './support.js';

const tap = (target) => target.tap();
const enter = (target) => target.press('Enter');

/** Each kind's smallest interesting board, so that a whole game is quick. */
const GAMES = [
  ['takeaway'],
  ['inverted', tap],
  ['kalah:4x3', enter],
  ['bohnenspiel'],
  ['reversi:4x4', tap],
  ['dots:2x2', tap],
  ['pegs:cross', enter],
];

for (const [game, act] of GAMES) {
  scenario(`a whole game of ${game}, and its replay`, async (school) => {
    await school.command('teacher', 'room', 'create', 'room', '--game', game);
    const page = await school.open('/r/room', act === tap ? PHONE : {});
    await page.locator('.start .large').click();
    const result = await playOut(page, act);
    const [record] = await school.command('teacher', 'games', 'room');
    assert.equal(record.ending, 'played');
    assert.equal(await position(page), record.position);
    const seat = record.players.findIndex((name) => name !== 'machine');
    assert.equal(/You win|Solved/.test(result), record.winner === seat, result);
    await eventually(() => lessons(page), 1);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= screen.width), 'it fits the screen');

    await press(page, 'Replay');
    await press(page, 'Next move');
    await sees(page, `Move 1 of ${record.moves.length}`);
    await page.getByRole('slider').press('End');
    await eventually(() => position(page), record.position);
  });
}

scenario('sticks by keyboard alone, with the balls set before their cups and then rewarded', async (school) => {
  const page = await school.open('/r/sticks', { reducedMotion: 'no-preference' });
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await eventually(() => page.locator('.cup').count(), 8);
  await page.getByRole('button', { name: 'Play the machine' }).press('Enter');
  await turn(page);
  const drawn = await page.locator('[data-cup="8"] .ball.drawn').textContent();
  assert.equal(parseInt(await position(page)), 8 - Number(drawn));

  const result = await playOut(page, () => page.keyboard.press('1'));
  const note = await page.locator('[data-cup="8"] .note').textContent();
  assert.equal(note, drawn + (result === 'You win!' ? '−1' : '+1'));
  await showsStoredCups(school, page, 'sticks');
  await press(page, 'Play again');
  await sees(page, 'Your move');
});

scenario("arrow keys move about the board, and a pattern machine's shares are drawn", async (school) => {
  const page = await school.open('/r/reversi');
  await press(page, 'Play the machine');
  await move(page, async () => {
    for (const key of ['ArrowDown', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  });
  await turn(page);
  const shares = (await page.locator('.weighing .share').allTextContents()).map((share) => parseInt(share));
  assert.ok(Math.abs(shares.reduce((sum, share) => sum + share) - 100) <= shares.length, String(shares));
  assert.equal(await page.locator('.weighing .share.drawn').count(), 1);
});

scenario('the peg coach sees a loss, leads back, and hints to the end', async (school) => {
  await school.command('teacher', 'room', 'create', 'cross', '--game', 'pegs:cross');
  const page = await school.open('/r/cross');
  await press(page, 'Start');
  await sees(page, 'This can still be won.');
  await press(page, 'Pick the peg in 18');
  await press(page, 'Jump to 20');
  await press(page, 'Pick the peg in 16');
  await press(page, 'Jump to 14');
  await sees(page, 'This can no longer be won.');
  await confirm(page, 'Go back 1 jump', 'Help me');
  await sees(page, 'This can still be won.');
  while (await turn(page)) {
    await press(page, 'Hint');
    const [, from, to] = (await page.getByText(/^Try /).textContent()).match(/(\d+)-(\d+)/);
    const before = await position(page);
    await press(page, `Pick the peg in ${from}`);
    await press(page, `Jump to ${to}`);
    await eventually(async () => (await position(page)) === before, false);
  }
  await sees(page, 'Solved!');
  await press(page, 'Leaderboard');
  await sees(page.locator('.ranks'), 'With help');
});
