// The TV, matches, commentary, reviews and the league.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PHONE, eventually, position, press, scenario, sees } from './support.js';

const link = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const gameOn = (page) => page.locator('[data-game]').getAttribute('data-game');
const movesOn = (page) => page.locator('.move-list li').count();
const endings = async (school, room) => (await school.command('teacher', 'games', room)).map(({ ending }) => ending);

scenario('three taps lead a newcomer to a match of their choosing, which says who is ahead and why', async (school) => {
  const page = await school.open('/', PHONE);
  await page.locator('.live-game .picture').waitFor();
  await page.getByRole('link', { name: 'Pick two players' }).tap();
  await page.getByRole('button', { name: 'Random computer' }).tap();
  await page.getByRole('button', { name: 'Hard computer' }).tap();
  await sees(page, /Hard computer (is ahead|wins) by \d/);
  for (const part of ['.lead', '.board']) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y + height <= PHONE.viewport.height, `${part} needs no scrolling`);
  }
  await sees(page.locator('.mind.side-1'), /Depth \d+ · [\d,]+ nodes/);
  await page.locator('.planned').first().waitFor();

  // Play goes on while a spectator looks back.
  const friend = await school.open(await page.getByLabel('Link for other spectators').inputValue());
  await friend.locator('.move-list li button').first().click();
  await sees(friend, 'Back to live');
  const [earlier, count] = [await position(friend), await movesOn(friend)];
  await eventually(async () => (await movesOn(friend)) > count, true);
  assert.equal(await position(friend), earlier);
  await press(friend, 'Back to live');
  await eventually(async () => (await position(friend)) === (await position(page)), true);
});

scenario('a search is named in words, and two of one name are told apart', async (school) => {
  const page = await school.open('/r/sticks/watch?first=alphabeta:depth=4', PHONE);
  await press(page, 'A search…');
  await press(page, 'Choose');
  await eventually(
    () => page.locator('.plate bdi').allTextContents(),
    ['Alpha-beta, depth 4 (2nd)', 'Alpha-beta, depth 4 (1st)'],
  );
  await sees(page.locator('.lead'), /depth 4 \((1st|2nd)\)/);
});

scenario('a match with a borrowed machine keeps its score through a crash, and teaches nothing', async (school) => {
  await school.command('teacher', 'room', 'create', 'strong', '--game', 'sticks');
  await school.command('teacher', 'match', 'strong', 'machine', 'perfect', '--games', '20');
  await school.command('teacher', 'match', 'sticks', 'machine', 'perfect');
  const page = await school.open('/r/sticks/watch', PHONE);
  await press(page, 'Fast');
  await page.getByLabel('Games').fill('2');
  await page.reload();
  await page.getByRole('button', { name: 'The machine', exact: true }).dblclick();
  await press(page, 'Another room’s machine…');
  await page.getByLabel('The room’s name').fill('kalah');
  await press(page, 'Choose');
  await sees(page, 'plays another game');
  await press(page, 'Another room’s machine…');
  await page.getByLabel('The room’s name').fill('Strong');
  await page.getByLabel('After lesson').fill('7');
  await press(page, 'Choose');
  await sees(page.locator('.score-line'), 'strong at lesson 7');
  await school.kill();
  await school.start();
  await sees(page, 'The match is over · 2 of 2 played');
  await page.reload();
  await sees(page, /95% interval: \d+% to \d+%/);
  assert.equal((await school.command('teacher', 'machine', 'sticks'))[0].games, 1);

  await link(page, 'League');
  await sees(page, 'Games played: 20 of 20.');
  assert.deepEqual((await page.locator('.ranking th a').allTextContents()).sort(), ['sticks', 'strong']);
});

scenario('the TV survives a reload, and its game goes on for whoever still watches', async (school) => {
  await school.command('teacher', 'room', 'create', 'show', '--game', 'sticks:8');
  const first = await school.open('/r/show/tv');
  const game = await gameOn(first);
  const second = await school.open(`/r/show?game=${game}`);
  await first.reload();
  assert.ok(Number(await gameOn(first)) >= Number(game));
  await first.close();
  await sees(second, /computer wins\./);
  assert.deepEqual(new Set(await endings(school, 'show')), new Set(['played']));

  const anyone = await school.open('/tv');
  await anyone.waitForURL(/\/r\/\w+\/tv$/);
});

scenario('a bot’s value and remark reach a spectator as text', async (school) => {
  const page = await school.open('/r/sticks/league');
  const table = await page.evaluate(async () => {
    const main = document.querySelector('script[type=module]').src;
    const { Session } = await import(new URL('lib/session.js', main));
    const { ask } = new Session({ arrive: (ask) => ask({ enter: { room: 'sticks' } }), hear() {} });
    const { id } = (await ask({ sit: { key: 'k', opponent: 'perfect', terms: { seat: 0 } } })).seated.table;
    const comment = { value: 1, line: ['2', '1', '2'], depth: 3, nodes: 1234, remark: '<b>mine</b>' };
    await ask({ move: { table: id, version: 0, move: '2', comment } });
    window.ask = ask;
    return id;
  });
  const spectator = await school.open(`/r/sticks/match/${table}`);
  await sees(spectator, 'Depth 3 · 1,234 nodes');
  assert.equal(await spectator.locator('blockquote').textContent(), '<b>mine</b>');

  await page.evaluate((table) => window.ask({ resign: { table } }), table);
  await link(spectator, 'Review');
  await sees(spectator.locator('.frame.review'), '<b>mine</b>');
});

scenario('a review marks the mistake, lets another move be tried, and gives the record', async (school) => {
  const [{ id, moves }] = await school.command(
    'ana',
    'play',
    'sticks',
    '--vs',
    'perfect',
    '--seat',
    '0',
    '--agent',
    'greedy:ties=first',
  );
  const page = await school.open(`/r/sticks?game=${id}`, PHONE);
  await link(page, 'Review');
  await page.getByRole('button', { name: /Move 1: .* blundered with 1 \(loses\)\. Best was 2 \(wins\)/ }).click();
  await press(page, 'Take 2');
  await sees(page, 'You are trying 2.');
  await page.reload();
  await sees(page, /^guest.* wins with best play/);
  assert.match(await position(page), /^6 /);
  await press(page, 'Back to the game');
  await eventually(() => position(page), '8');

  for (const format of ['JSON', 'PGN', 'Moves']) {
    const [saved] = await Promise.all([page.waitForEvent('download'), press(page, format)]);
    const reader = await school.open('/review');
    await reader.getByLabel('The game').selectOption('sticks');
    await reader
      .getByLabel('Choose a file')
      .setInputFiles({ name: 'game', mimeType: 'text/plain', buffer: readFileSync(await saved.path()) });
    await eventually(() => movesOn(reader), moves.length);
    await reader.close();
  }
});

scenario('a pasted record is reviewed, and one that is wrong says why', async (school) => {
  const page = await school.open('/review', PHONE);
  await page.getByLabel('Or paste').fill('f5 a1');
  await press(page, 'Review');
  await sees(page.locator('.problem'), 'a1');
  await page.getByLabel('Or paste').fill('1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5');
  await press(page, 'Review');
  await sees(page, 'First player wins.');
  await page.reload();
  await sees(page, /Move 8: Second player/);
});

scenario('training that is slow enough to follow shows its game and its count', async (school) => {
  const [host] = await school.classroom(PHONE);
  await host.getByLabel('Speed').selectOption('Slow enough to follow');
  await press(host, 'Train');
  await sees(host.locator('.stage'), 'Games played: 0 of 30.');
  const start = await position(host);
  await eventually(async () => (await position(host)) !== start, true);
  await host.reload();
  await sees(host.locator('.stage'), 'Games played: 1 of 30.');
  await host.locator('.stage .board').waitFor();
});
