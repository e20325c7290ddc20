// The printed machine, and the search tree.

import assert from 'node:assert/strict';
import { PHONE, eventually, press, scenario, sees } from './support.js';

const counts = (label) =>
  label.locator('li').evaluateAll((lines) => lines.map((line) => parseInt(line.textContent.split('×')[1])));

scenario('the printed machine has a label for each cup, new or as it is now', async (school) => {
  const page = await school.open('/r/hexapawn/print');
  await eventually(() => page.locator('.label').count(), 19);
  for (const format of ['A4', 'Letter']) {
    const pages = (await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g).length;
    assert.ok(pages >= 2 && pages <= 4, `${pages} pages of ${format}`);
  }

  await school.command('teacher', 'match', 'sticks', 'machine', 'perfect', '--games', '20');
  const [{ cups }] = await school.command('teacher', 'machine', 'sticks');
  await page.goto(`${school.origin}/r/sticks/print`);
  const first = page.locator('[data-cup="8"]');
  await eventually(() => counts(first), [2, 2]);
  await press(page, 'As it is now');
  await sees(page, 'after 20 lessons');
  const stored = Object.values(cups.find(({ position }) => position === '8').balls);
  assert.deepEqual(await counts(first), stored.some(Boolean) ? stored : [2, 2]);

  await page.goto(`${school.origin}/r/reversi/print`);
  await sees(page, 'over 500 cups');
});

scenario('the search tree grows a step at a time, and survives a reload', async (school) => {
  const page = await school.open('/r/sticks/tree?moves=2+2', PHONE);
  await sees(page, 'Max is to move here');
  await press(page, 'Next step');
  await page.reload();
  await sees(page, 'Min is to move here');
  assert.equal(await page.locator('.node').count(), 2);
  await press(page, 'To the end');
  await sees(page, 'Max plays 1, which is worth +1');
  assert.ok((await page.locator('.node.cut').count()) > 0);
  await press(page, 'Minimax');
  await sees(page, 'Max is to move here');
  await press(page, 'To the end');
  await sees(page, 'looked at 12 positions');
  assert.equal(await page.locator('.node.cut').count(), 0);
});
