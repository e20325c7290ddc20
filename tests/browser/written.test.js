// The games of rules files and graphs.

import assert from 'node:assert/strict';
import {
  PHONE,
  confirm,
  eventually,
  friends,
  lessons,
  playOut,
  position,
  press,
  scenario,
  sees,
  turn,
} from './support.js';

const tap = (page, name) => page.getByRole('button', { name, exact: true }).tap();

/** Opens the editor, where one person makes every move, with a shipped game. */
async function tryOut(school, game, options) {
  const page = await school.open(`/invent#${game}`, options);
  await page.locator('.board').waitFor();
  return page;
}

scenario('whole games of the default rooms by touch, with a mark for each ball of a cup', async (school) => {
  const page = await school.open('/', PHONE);
  await page.getByRole('link', { name: 'Four in a row' }).locator('.piece').first().waitFor();
  for (const room of ['tictactoe', 'hexapawn', 'nim']) {
    await page.goto(`${school.origin}/r/${room}`);
    await press(page, 'Play the machine');
    await playOut(page, (target) => target.tap());
    const [record] = await school.command('teacher', 'games', room);
    assert.equal(await position(page), record.position);
    await eventually(() => lessons(page), 1);
    const [{ cups }] = await school.command('teacher', 'machine', room);
    const marksOn = ({ position }) =>
      page
        .locator(`[data-cup="${position}"] [data-balls]`)
        .evaluateAll((marks) => Object.fromEntries(marks.map((mark) => [mark.dataset.balls, +mark.textContent])));
    assert.ok(cups.length > 0);
    for (const cup of cups) await eventually(() => marksOn(cup), cup.balls);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= screen.width), 'it fits the screen');
  }
});

scenario('discs are dropped by key, and the winning line is ringed in the game and its replay', async (school) => {
  const [first, second] = await friends(school, 'connect4');
  const projector = await school.open('/r/connect4/projector');
  for (let round = 0; round < 4; round++) {
    await turn(first);
    await first.keyboard.press('1');
    if (round < 3) await tap(second, `g${6 - round}`);
  }
  await sees(first, 'You win!');
  assert.equal(await position(first), '......./......./X....../X.....O/X.....O/X.....O O');
  await eventually(() => second.locator('.deciding').count(), 4);
  await eventually(() => projector.locator('.spotlight .deciding').count(), 4);
  await press(first, 'Replay');
  await first.getByRole('slider').press('End');
  await eventually(() => first.locator('.deciding').count(), 4);
});

scenario('a bite is shown before it is taken, and a domino takes two presses', async (school) => {
  const page = await tryOut(school, 'chomp', PHONE);
  await tap(page.locator('.board'), 'c2');
  await eventually(() => page.locator('.doomed').count(), 4);
  await tap(page, 'Take 4');
  await sees(page, 'X played c2. Took 4.');
  assert.equal(await position(page), '!***/**../**.. O');

  await page.getByLabel('Start from…').selectOption('domineering');
  await page.getByRole('heading', { name: 'Domineering' }).waitFor();
  await page.locator('.board').getByRole('button', { name: 'b3' }).press('Enter');
  await eventually(() => page.locator('.target.next').count(), 2);
  for (const key of ['ArrowUp', 'Space']) await page.keyboard.press(key);
  await eventually(() => position(page), '..../.X../.X../.... O');
  assert.equal(await page.locator('.joint').count(), 1);
});

scenario('a game from a file with one seat has the coach', async (school) => {
  await school.command('teacher', 'room', 'create', 'room', '--game', 'triangle');
  const page = await school.open('/r/room');
  await press(page, 'Start');
  await sees(page, 'This can still be won.');
  await confirm(page, 'Hint', 'Help me');
  const [, from, to] = (await page.getByText(/^Try /).textContent()).match(/(\w+)-(\w+)/);
  assert.equal(await page.locator('.trace.hint').count(), 1);
  await press(page, from);
  await press(page, to);
  await sees(page, `played ${from}-${to}. Took 1.`);
  await press(page, 'Give up');
  await press(page.getByRole('dialog'), 'Give up');
  await sees(page, 'Not solved, with 13 pieces left.');
});

scenario("what a move did is said in the page's language", async (school) => {
  await school.command('teacher', 'room', 'create', 'room', '--game', 'kalah:4x3');
  await school.command('teacher', 'room', 'set', 'room', 'machine_seat', 'second');
  const page = await school.open('/r/room', { locale: 'fr' });
  await press(page, 'Jouer contre la machine');
  await press(page, 'Trou 2, avec 3');
  await sees(page, 'a semé le trou 2. Rejoue.');
});
