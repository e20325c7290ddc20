// Inventing a game, and making a room of a built-in one.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { PHONE, eventually, playOut, position, press, scenario, sees } from './support.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const PAIRS = `name: ${MARKUP}\nabout: <b>Two</b> in a row\nboard: 2x2\nmove: . -> X\nwin: X X straight\nstuck: draw\n`;

const entry = (page) => page.getByLabel('The rules of your game');
const open = (page, buffer) => page.getByLabel('Open').setInputFiles({ name: 'game', mimeType: 'text/plain', buffer });

async function makeListedRoom(page, name) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('For a class').uncheck();
  await page.getByRole('button', { name: 'Make the room' }).dblclick();
  await page.waitForURL(`**/r/${name}`);
}

scenario('a game is written, mended, tried, solved and given a room, and its names stay text', async (school) => {
  const page = await school.open('/', PHONE);
  await page.locator('.preview h3').waitFor();
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.ok(fetched.length > 0 && !fetched.some((name) => name.includes('/invent/')));
  await page.getByRole('link', { name: 'Invent a game' }).click();
  await sees(page, '3 legal moves');

  const faulty = PAIRS.replace('straight', 'stright');
  await entry(page).fill(faulty);
  await press(page, 'Line 5');
  const selected = await entry(page).evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
  assert.equal(selected, 'win: X X stright');
  await page.reload();
  await sees(page, "'stright' is not");
  assert.equal(await entry(page).inputValue(), faulty);

  await entry(page).fill(PAIRS);
  await sees(page, '4 legal moves');
  await page.getByRole('switch', { name: 'Who wins?' }).click();
  await sees(page, 'With perfect play from here, X wins.');
  for (const square of ['a1', 'b1', 'a2']) {
    await page.locator('.board').getByRole('button', { name: square }).tap();
    await sees(page, `played ${square}.`);
  }
  await sees(page.locator('.over'), 'X wins.');
  await press(page, 'Undo');
  await eventually(() => position(page), 'XO/.. X');

  await makeListedRoom(page, 'pairs');
  await page.getByRole('heading', { name: MARKUP }).waitFor();
  assert.equal(await page.locator('.start > p').textContent(), '<b>Two</b> in a row.');
  await press(page, 'Play the machine');
  await playOut(page);
  await page.goto(school.origin);
  await page.getByRole('link', { name: MARKUP }).locator('.square').first().waitFor();
  assert.equal(await page.locator('main :is(img, b)').count(), 0);
});

scenario('files are opened and saved, and unsaved work is not replaced unasked', async (school) => {
  const page = await school.open('/invent');
  await page.locator('.board').waitFor();
  await open(page, Buffer.from(`\ufeff${PAIRS.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await sees(page, '4 legal moves');
  await entry(page).fill(PAIRS.replace(MARKUP, 'Zoë’s pairs'));
  await page.getByRole('heading', { name: 'pairs' }).waitFor();
  await page.getByLabel('Start from…').selectOption('nim');
  await press(page, 'Cancel');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
  assert.equal(download.suggestedFilename(), 'zoë-s-pairs.txt');
  assert.equal(await readFile(await download.path(), 'utf8'), PAIRS.replace(MARKUP, 'Zoë’s pairs'));

  await open(page, Buffer.from([0x50, 0x4b, 3, 4, 0, 0]));
  await sees(page, 'cannot be read as text');
  await open(page, Buffer.from('x'.repeat(70_000)));
  await sees(page, 'too long for this page');

  await open(page, Buffer.from('digraph { top -> pass -> "<i>" -> end; top -> end }'));
  await makeListedRoom(page, 'graph');
  await school.command('teacher', 'room', 'set', 'graph', 'machine_seat', 'second', '--host-key', await hostKey(page));
  await sees(page, 'A token starts on top.');
  await press(page, 'Play the machine');
  await press(page, 'Go to pass');
  await press(page, 'Go to end');
  await sees(page, 'You win!');
  assert.equal(await page.locator('.board .vertex').filter({ hasText: '<i>' }).count(), 1);
});

const hostKey = (page) => page.evaluate(() => localStorage.getItem('host:graph'));

scenario('a room of a built-in game is made with fields, beside its true picture', async (school) => {
  const page = await school.open('/#new');
  const game = page.getByLabel('Game', { exact: false }).first();
  for (const option of await game.locator('option').all()) {
    await game.selectOption(await option.getAttribute('value'));
    const title = await option.textContent();
    await eventually(() => page.locator('.preview h3').allTextContents(), [title]);
  }
  await game.selectOption('sticks');
  await page.getByLabel('A move takes').fill('9');
  await sees(page, 'Every take is larger than the heap');
  await page.getByRole('spinbutton', { name: 'Sticks' }).fill('13');
  await page.getByLabel('A move takes').fill('3, 1 2 or 2');
  const title = 'Sticks (13 sticks, take 1, 2, or 3)';
  await sees(page, title);
  assert.equal(await page.locator('.preview .stick').count(), 13);
  assert.ok((await page.locator('[name=rule] option').allTextContents()).includes('thinker'));

  await makeListedRoom(page, 'long');
  await page.getByRole('heading', { name: title }).waitFor();
  assert.equal(await page.locator('.start .stick').count(), 13);
});
