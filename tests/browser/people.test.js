// People meeting: browsers, the terminal client, spectators and the leaderboard.

import assert from 'node:assert/strict';
import { PHONE, eventually, move, playOut, position, press, scenario, sees, turn } from './support.js';

async function choose(page, opponent, more = async () => {}) {
  await page.getByText('Other opponents').click();
  await page.getByLabel('Opponent').selectOption(opponent);
  await more();
  await press(page, 'Play');
}

scenario('a browser and the terminal client play a rated game', async (school) => {
  const flags = ['--vs', 'human', '--rated', '--agent', 'perfect', '--name', 'Terminal', '--games', '1'];
  const terminal = school.command('other', 'play', 'takeaway', ...flags);
  const page = await school.open('/r/takeaway');
  await sees(page, 'Terminal is looking for a game');
  await press(page, 'Accept');
  const result = await playOut(page);
  const [record] = await terminal;
  assert.equal(await position(page), record.position);
  assert.equal(result, record.players[record.winner] === 'Terminal' ? 'Terminal wins.' : 'You win!');
  await press(page, 'Leaderboard');
  await eventually(() => page.locator('.ranks tbody tr').count(), 2);
});

scenario('friends meet by a link, are watched, agree a draw and play again', async (school) => {
  const one = await school.open('/r/dots');
  await choose(one, 'friend', async () => {
    await one.getByLabel('Who starts').selectOption('0');
    await one.getByLabel('Clock').selectOption('slow');
  });
  const two = await school.open(await one.getByLabel('Invitation').inputValue(), PHONE);
  await move(one);
  const spectator = await school.open('/r/dots');
  await press(spectator, 'Watch');
  await move(two);
  await eventually(() => position(spectator), await position(two));
  assert.equal(await spectator.locator('[data-target]').count(), 0);
  assert.equal(await spectator.getByRole('timer').count(), 2);

  await press(one, 'Offer a draw');
  await press(two, 'Accept');
  for (const page of [one, two, spectator]) await sees(page, 'A draw.');
  await press(one, 'Play again');
  await press(two, 'Accept');
  await sees(two, 'Your move');
});

scenario('against an agent a move can be taken back, and giving up asks first', async (school) => {
  const page = await school.open('/');
  await page.getByRole('link', { name: 'Reversi' }).click();
  await choose(page, 'easy', () => page.getByLabel('Who starts').selectOption('0'));
  await turn(page);
  const start = await position(page);
  await move(page);
  await turn(page);
  await press(page, 'Take back');
  await eventually(() => position(page), start);
  await press(page, 'Give up');
  await press(page.getByRole('dialog'), 'Give up');
  await sees(page, 'Easy computer wins.');
  await press(page, 'Games');
  await sees(page.locator('.tabs'), 'Easy computer wins.');
});
