// People meeting: browsers, the terminal client, spectators and the leaderboard.

import assert from 'node:assert/strict';
import { PHONE, confirm, eventually, friends, invite, move, playOut, position, press } from './support.js';
import { scenario, sees, turn } from './support.js';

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
  const [one, two] = await friends(school, 'dots', { clock: '10m' });
  await move(one);
  const spectator = await school.open(one.url());
  await move(two);
  await eventually(() => position(spectator), await position(two));
  assert.equal(await spectator.locator('[data-target]').count(), 0);
  assert.equal(await spectator.getByRole('timer').count(), 2);

  await press(one, 'Offer a draw');
  await press(two, 'Decline');
  await sees(one, 'Second declined the draw.');
  await press(two, 'Offer a draw');
  await press(one, 'Accept');
  for (const page of [one, two, spectator]) await sees(page, 'A draw.');
  await press(one, 'Play again');
  await press(two, 'Accept');
  await sees(two, 'Your move');
  await eventually(() => two.title(), '● Your move · dots · cupmachine');
  await press(two, 'Abort');
  for (const page of [one, two]) await sees(page, 'Stopped.');
  // The rest of a slow double click on Abort.
  await two
    .getByRole('button', { name: 'Back to the room' })
    .evaluate((button) => button.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true })));
  assert.match(two.url(), /game=/);
  assert.equal(await two.getByText('wants a rematch').count(), 0);
  await two.goBack();
  await sees(two, 'A draw.');
});

scenario('an invitation outlives its page and the server, and shows its terms first', async (school) => {
  const maker = await school.open('/r/kalah', PHONE);
  const link = await invite(maker, { clock: '3d', rated: true });
  await maker.goto(link);
  await sees(maker, 'Give your friend this link');
  await maker.goto('about:blank');
  await school.kill();
  await school.start();
  const friend = await school.open(link, PHONE);
  const terms = () => friend.locator('.terms li').allTextContents();
  await eventually(terms, ['Kalah', '3 days a move', 'Rated', 'You move second']);
  await friend.locator('.stage').getByLabel('Your name').fill('Easy computer');
  await press(friend, 'Accept');
  await sees(friend, 'could pass for the machine or a computer');
  await friend.locator('.stage').getByLabel('Your name').fill('Zoé');
  await friend.getByRole('button', { name: 'Accept' }).dblclick();
  await sees(friend, 'You can close this page and come back.');
  await friend.getByLabel(/^Write to/).fill('Good luck');
  await friend.getByRole('button', { name: 'Send' }).dblclick();

  await maker.goto(link);
  await eventually(() => maker.getByRole('log').textContent(), 'Zoé Good luck');
  assert.equal(maker.url(), friend.url());
  await move(maker);
  await move(friend);
  await confirm(maker, 'Give up');
  for (const page of [maker, friend]) await eventually(() => page.locator('.rating :is(.gain, .loss)').count(), 2);
});

scenario('clocks stand while the server is down, follow their player about, and end as they stood', async (school) => {
  const [one, two] = await friends(school, 'reversi', { clock: '10m' });
  await school.kill();
  await eventually(() => one.locator('.clock.running').count(), 0);
  await school.start();
  await one.locator('.near .clock.running').waitFor();
  await press(one, 'reversi');
  await one.locator('.urgent .clock.running').waitFor();
  await one.getByRole('link', { name: 'cupmachine' }).click();
  await sees(one.getByRole('dialog'), 'you lose unless you are back within 2 minutes');
  await press(one, 'Cancel');
  await press(one, 'Go to the game');
  await sees(one.locator('.near'), /9:\d\d/);
  await press(one, 'Abort');
  for (const page of [one, two]) await sees(page, 'Stopped.');
  const clocks = (page) => page.getByRole('timer').allTextContents();
  assert.match(String(await clocks(one)), /^10:00,9:\d\d$/);
  assert.deepEqual(await clocks(one), (await clocks(two)).reverse());
});

scenario('running out of time shows 0:00, and a game that could not be rated says so', async (school) => {
  const flags = ['--vs', 'human', '--clock', '2s/move', '--seat', '1', '--agent', 'random', '--games', '1'];
  const page = await school.open('/r/reversi');
  const terminal = school.command('other', 'play', 'reversi', ...flags);
  await press(page, 'Accept');
  await sees(page, 'ran out of time');
  assert.equal(await page.locator('.near .clock').textContent(), '0:00');
  await terminal;

  const keen = await school.open('/r/dots?pair&rated');
  await sees(keen, 'Nobody else is here just now.');
  await press(keen, 'Play the machine meanwhile');
  await turn(keen);
  const other = school.command('other', 'play', 'dots', '--vs', 'human', '--agent', 'random', '--seat', '1');
  other.catch(() => {});
  await sees(keen, 'This game is unrated, because');
});

scenario('two people play on one screen, each from their own row', async (school) => {
  await school.command('teacher', 'room', 'create', 'room', '--game', 'kalah:4x3');
  const page = await school.open('/r/room?local', PHONE);
  await press(page, 'Play');
  await press(page, 'Pit 1, with 3');
  await sees(page, 'Guest to move');
  await page.reload();
  const result = await playOut(page);
  const [record] = await school.command('teacher', 'games', 'room');
  assert.equal(result, record.winner === null ? 'A draw.' : `${record.players[record.winner]} wins.`);
});

scenario('against an agent a move can be taken back, and giving up asks first', async (school) => {
  const page = await school.open('/');
  await page.getByRole('link', { name: 'Reversi' }).click();
  await press(page, 'Play a computer');
  await page.getByLabel('Who starts').selectOption('0');
  await press(page, 'Play');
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
