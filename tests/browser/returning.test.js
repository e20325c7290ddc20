// Coming back to a game: after a reload, a restart, a sleep, or in another tab.

import assert from 'node:assert/strict';
import { PHONE, eventually, move, playOut, position, press, scenario, sees, turn } from './support.js';

async function midGame(school, options) {
  const page = await school.open('/r/takeaway', options);
  await press(page, 'Play the machine');
  await move(page);
  await turn(page);
  return [page, await position(page)];
}

async function isOneWholeGame(school, page) {
  await playOut(page);
  const records = await school.command('teacher', 'games', 'takeaway');
  assert.deepEqual(
    records.map((record) => [record.ending, record.position]),
    [['played', await position(page)]],
  );
  return records[0];
}

scenario('a reloaded tab returns to its game', async (school) => {
  const [page, before] = await midGame(school);
  await page.reload();
  await turn(page);
  assert.equal(await position(page), before);
  await isOneWholeGame(school, page);
});

scenario('a move made while the server is down is played once it is back', async (school) => {
  const [page, before] = await midGame(school, PHONE);
  await school.kill();
  await sees(page, 'The connection is lost.');
  await press(page, 'Take 3');
  await sees(page, 'Your move, 3, will be sent when the connection is back.');
  await school.start();
  await eventually(async () => (await position(page)) === before, false);
  const { moves, movers, players } = await isOneWholeGame(school, page);
  const own = moves.filter((_, at) => players[movers[at]] !== 'machine');
  assert.match(own.join(''), /^131*$/);
});

scenario('while the database fails the page says so, and the move is played afterwards', async (school) => {
  const [page, before] = await midGame(school);
  await school.limitFilesTo(0);
  await press(page, 'Take 3');
  await sees(page, 'The server cannot use its database just now.');
  await school.limitFilesTo('unlimited');
  await eventually(async () => (await position(page)) === before, false);
  await isOneWholeGame(school, page);
});

scenario('a game goes on in whichever tab its player moves', async (school) => {
  const [first, before] = await midGame(school);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await turn(second);
  assert.equal(await position(second), before);
  await move(second);
  await turn(second);
  await eventually(() => position(first), await position(second));
  await move(first);
  await eventually(async () => (await position(second)) === (await position(first)), true);
  await isOneWholeGame(school, second);
});

scenario('a phone that slept returns to its game', async (school) => {
  const [page, before] = await midGame(school, PHONE);
  // What a browser does as it puts a page to sleep, and as it wakes it.
  await page.evaluate(() => dispatchEvent(new Event('pagehide')));
  await page.evaluate(() => dispatchEvent(new Event('pageshow')));
  await page.locator('[data-connection=online]').waitFor();
  assert.equal(await position(page), before);
  await isOneWholeGame(school, page);
});

scenario(
  'a visitor who stayed away too long is told the result',
  async (school) => {
    const [page] = await midGame(school);
    await page.goto(school.origin);
    await eventually(async () => (await school.command('teacher', 'games', 'takeaway')).length, 1);
    await page.goto(`${school.origin}/r/takeaway`);
    await sees(page, 'Your last game: The machine wins.');
  },
  ['--grace', '200ms'],
);
