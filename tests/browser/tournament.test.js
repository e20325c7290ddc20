// A tournament's standings.

import assert from 'node:assert/strict';
import { eventually, scenario, sees } from './support.js';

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
