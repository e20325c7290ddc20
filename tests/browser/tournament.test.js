// Tournaments: hosting, playing and watching.

import assert from 'node:assert/strict';
import { PHONE, eventually, move, press, scenario, sees } from './support.js';

scenario('the standings follow a tournament from before it is made to its end, across a restart', async (school) => {
  const page = await school.open('/r/sticks/standings');
  await sees(page, 'no tournament yet');
  const players = ['random', 'perfect', 'machine'].flatMap((player) => ['--player', player]);
  await school.command('teacher', 'tournament', 'create', 'sticks', '--games', '20', ...players);
  await sees(page, 'Open to join');
  await school.command('teacher', 'tournament', 'start', 'sticks');
  await school.kill();
  await school.start();
  await sees(page, 'Games played: 60 of 60.');
  const [{ entrants }] = await school.command('teacher', 'tournament', 'standings', 'sticks');
  await eventually(
    () => page.locator('tbody td b').allTextContents(),
    entrants.map(({ total }) => String(total[0])),
  );
  assert.equal(await page.locator('td.cross:not(:empty)').count(), 6);
});

const fits = (page, selector) =>
  page
    .locator(selector)
    .evaluateAll((cells) => cells.every((cell) => cell.getBoundingClientRect().right <= innerWidth));

async function join(school, path, name) {
  const page = await school.open(path, PHONE);
  await press(page, 'See it');
  await page.getByLabel('Your name in the tournament').fill(name);
  await press(page, 'Join');
  await sees(page, 'You have joined');
  return page;
}

/** Takes one stick at every turn, until the tournament is over. */
async function playAll(page) {
  const over = page.getByText('The tournament is over.');
  const take = page.locator('[data-target="1"]');
  for (await take.or(over).waitFor(); !(await over.count()); await take.or(over).waitFor()) {
    await take.evaluateAll((buttons) => buttons[0]?.click());
  }
}

scenario('a host runs a tournament in the page, and an entrant who was away returns to it', async (school) => {
  const [host, path] = await school.classroom();
  await host.getByRole('link', { name: 'Tournament', exact: true }).click();
  await press(host, 'Easy computer');
  await host.getByLabel('Computers’ speed').selectOption('Flat out');
  await host.getByRole('button', { name: 'Create' }).dblclick();
  await sees(host, '2 games a pairing, 30 seconds a move');
  const [ana, bo] = [await join(school, path, 'Ana'), await join(school, path, 'Bo')];
  await sees(host, '3 entrants. They would play 6 games.');
  assert.deepEqual((await host.locator('.ranking bdi').allTextContents()).sort(), ['Ana', 'Bo', 'Easy computer']);
  assert.equal(await host.getByText(/so far|Games played/).count(), 0);

  await bo.goto('about:blank');
  await press(host, 'Start the tournament');
  await sees(host.locator('.live-boards'), 'Ana');
  await sees(host.locator('.pairings'), 'Bo');
  await move(ana);
  const anaPlays = playAll(ana);
  await sees(host, 'Games played: 2 of 6.');
  await bo.goto(school.origin + path);
  await Promise.all([anaPlays, playAll(bo)]);
  await sees(host, 'Games played: 6 of 6.');
  assert.equal(await host.getByText('forfeit').count(), 0);

  await host.getByRole('button', { name: 'Ana against Bo: 1 of 2' }).click();
  await eventually(() => host.locator('.between li').count(), 2);
  await host.getByRole('link', { name: 'Review' }).first().click();
  await sees(host, 'Turning points');
});

scenario('entrants who are level share a rank, and a phone shows every figure whole', async (school) => {
  const players = ['perfect', 'best', 'alphabeta:depth=20', 'greedy:ties=first'].flatMap((player) => [
    '--player',
    player,
  ]);
  await school.command(
    'teacher',
    'tournament',
    'create',
    'sticks',
    '--games',
    '20',
    '--opening',
    '0',
    '--move',
    '700ms',
    ...players,
  );
  await school.command('teacher', 'tournament', 'start', 'sticks');
  const page = await school.open('/r/sticks/standings', PHONE);
  await sees(page, 'Finished');
  await sees(page, '0.7 seconds a move');
  assert.deepEqual(await page.locator('.rank').allTextContents(), ['1', '1', '1', '4']);
  assert.match(await page.locator('.elo > span').last().textContent(), /^−\d{3}$/);
  assert.ok(await fits(page, '.ranking td'));
});

scenario('a seed gives the same games whatever the order of entry', async (school) => {
  const tables = [];
  for (const order of [
    ['easy', 'random', 'medium'],
    ['medium', 'easy', 'random'],
  ]) {
    const players = order.flatMap((player) => ['--player', player]);
    await school.command('teacher', 'tournament', 'create', 'kalah', '--seed', '7', '--games', '6', ...players);
    await school.command('teacher', 'tournament', 'start', 'kalah');
    const page = await school.open('/r/kalah/standings');
    await sees(page, 'Finished');
    tables.push([await page.locator('.ranking').textContent(), await page.locator('.crossed').textContent()]);
  }
  assert.deepEqual(tables[0], tables[1]);
});
