// What the page shows of a machine's progress, its reasons and its cups.

import assert from 'node:assert/strict';
import { PHONE, move, playOut, press, scenario, sees, turn } from './support.js';

const create = (school, name, game, rule) =>
  school.command('teacher', 'room', 'create', name, '--game', game, '--rule', rule, '--set', 'machine_seat=second');

scenario('a thinker explains its moves, and tells its level and what a game taught it', async (school) => {
  await create(school, 'class', 'kalah:4x3', 'thinker:look=200,practice=1000');
  await school.command('teacher', 'room', 'train', 'class', '--agent', 'random', '--games', '5');
  const page = await school.open('/r/class', PHONE);
  await sees(page, /Against \w+: won \d+/);
  await press(page, 'Play the machine');
  await playOut(page);
  await sees(page, 'What this game taught it');
  await school.kill();
  await school.start();
  await page.reload();
  await sees(page, 'What this game taught it');
  await sees(page, /At move \d+ it played \d\./);
  await sees(page, 'You have given it 1 lesson.');
  await page.locator('.ask-why').click();
  for (let step = 0; step < 30; step++)
    await page.locator('.stepper').getByLabel('Previous move').dispatchEvent('click');
  await page.locator('.why .patterns button').first().waitFor();
  assert.equal(await page.locator('.why .choices .drawn').count(), 1);
  await sees(page, 'It foresees');
  await page.getByLabel('Language').selectOption('fr');
  await sees(page.locator('.why .patterns'), /trou|côté/);
  await page.goto(school.origin);
  await page.locator('a[href="/r/class"] .reached').waitFor();
});

scenario('giving up says that a stand-in played on, and counts for the machine', async (school) => {
  const page = await school.open('/r/sticks');
  await press(page, 'Play the machine');
  await move(page);
  await turn(page);
  await press(page, 'Give up');
  await press(page.locator('dialog'), 'Give up');
  await sees(page, 'A stand-in played on');
  const [{ wins, losses }] = await school.command('teacher', 'machine', 'sticks');
  assert.deepEqual([wins, losses], [1, 0]);
});

scenario("a room explains its own rule, and visitors' attempts are not the machine's wins", async (school) => {
  await school.command('teacher', 'room', 'create', 'cross', '--game', 'pegs:cross', '--rule', 'gardner');
  const page = await school.open('/r/cross');
  await page.getByText('How does it learn?').click();
  await sees(page, 'only the last ball that it drew');
  assert.equal(await page.locator('.figures').getByText('Recent wins').count(), 0);
});

scenario('a shelf of boards begins with the opening cup, and leads to all the others', async (school) => {
  await school.command('teacher', 'room', 'create', 'small', '--game', 'kalah:3x3', '--rule', 'classic');
  await school.command('teacher', 'room', 'train', 'small', '--agent', 'hard', '--games', '80');
  const page = await school.open('/r/small', PHONE);
  await page.locator('.cup:first-child[data-cup^="3,3,3 3,3,3"]').waitFor();
  const colours = () =>
    page
      .locator('.tally .ball')
      .evaluateAll((balls) => balls.map((ball) => `${ball.textContent} ${ball.firstChild.classList}`));
  assert.ok(
    (await page.locator('.tally').evaluateAll((all) => all.map((one) => one.children.length))).every(
      (moves) => moves > 1,
    ),
  );
  assert.deepEqual(new Set(await colours()), new Set(['1 colour-0', '2 colour-1', '3 colour-2']));
  await page.getByRole('button', { name: /See all its cups/ }).click();
  await press(page, 'Next cups');
  await sees(page, 'Cups 9–16 of');
});

scenario('an emptied cup and a move that has died out are explained', async (school) => {
  await school.command('teacher', 'room', 'create', 'lost', '--game', 'sticks:4', '--rule', 'gardner');
  await school.command('teacher', 'match', 'lost', 'perfect', 'machine', '--games', '10', '--pace', '0ms');
  await sees(await school.open('/r/lost'), 'An empty cup has lost with every move. It stays empty');
  await school.command('teacher', 'room', 'create', 'won', '--game', 'sticks:2', '--rule', 'gardner');
  await school.command('teacher', 'match', 'won', 'machine', 'perfect', '--games', '30', '--pace', '0ms');
  await sees(await school.open('/r/won'), 'A move with no balls led to a loss');
});
