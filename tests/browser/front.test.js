// The front page, and taking an identity to another device.

import assert from 'node:assert/strict';
import { PHONE, eventually, friends, invite, move, press, scenario, sees } from './support.js';

const rows = (page) => page.locator('.agenda li').allTextContents();
const follow = (page, name) => page.getByRole('link', { name }).click();

scenario('the front page lists games and offers across rooms, and leads back to each', async (school) => {
  const [first, second] = await friends(school, 'kalah', { clock: '3d' });
  await first.goto(`${school.origin}/r/reversi`);
  await invite(first);
  await Promise.all([first.goto(school.origin), second.goto(school.origin)]);
  await sees(second.locator('.agenda'), 'Their turn');
  await eventually(() => first.title(), '(1) Your turn · cupmachine');
  assert.match((await rows(first)).join('\n'), /^SecondKalah.*Your turn.*days.* left\nYour invitation is openReversi/);

  await first.getByRole('button', { name: 'Withdraw' }).dblclick();
  await eventually(async () => (await rows(first)).length, 1);
  await follow(first, /Second/);
  await move(first);
  await sees(second.locator('.agenda'), 'Your turn');
  await first.goto(school.origin);
  await sees(first.locator('.agenda'), 'Their turn');
  assert.equal((await rows(first)).length, 1);
});

scenario('the front page calls back the maker of a game that was accepted without them', async (school) => {
  const maker = await school.open('/r/kalah', PHONE);
  const link = await invite(maker, { clock: '10m' });
  await maker.goto(`${school.origin}/me`);
  const friend = await school.open(link);
  await press(friend, 'Accept');
  await sees(friend, 'is not here yet');
  await maker.goto(school.origin);
  await sees(maker.locator('.agenda .due'), 'Come to the table');
  const [brand, name] = await Promise.all(['.brand', '.me'].map((part) => maker.locator(part).boundingBox()));
  assert.ok(brand.x + brand.width <= name.x, 'the name covers the brand');
});

scenario('one tap each pairs two visitors', async (school) => {
  const [first, second] = await Promise.all([school.open('/'), school.open('/', PHONE)]);
  assert.equal(await first.getByLabel('For a class').isChecked(), false);
  await follow(first, '3 min + 2 s');
  await follow(second, /^Someone is waiting/);
  await Promise.all([first, second].map((page) => page.getByRole('timer').first().waitFor()));
});

scenario('a host is led to a link that makes another device the same visitor and host', async (school) => {
  const [host, room] = await school.classroom();
  await follow(host, 'Save your link');
  await host.getByLabel('Your name').fill('Ms Pop');
  await press(host, 'Rename');
  await press(host, 'Show my link and QR code');
  await host.getByRole('img', { name: 'QR code of the link' }).waitFor();
  const link = await host.getByLabel('Your secret link').inputValue();

  const fresh = await school.open(link, PHONE);
  await sees(fresh, 'You are Ms Pop');
  assert.equal(new URL(fresh.url()).hash, '');
  await fresh.goto(school.origin + room);
  await fresh.getByRole('link', { name: 'Open the projector' }).waitFor();
  assert.deepEqual(
    (await school.command('laptop', 'me', 'import', link.replace('school.test', '127.0.0.1')))[0].name,
    'Ms Pop',
  );

  const used = await school.open('/me');
  const before = await used.locator('h1').textContent();
  await used.goto(`${school.origin}/me#token=${'0'.repeat(32)}`);
  await press(used, 'It is mine');
  await sees(used, 'That identity is incomplete.');
  await sees(used, before);
  await used.goto(link);
  await press(used, 'It is mine');
  await sees(used, 'You are Ms Pop');
  await follow(used, /^Go back to who you were/);
  await press(used, 'It is mine');
  await sees(used, before);
});
