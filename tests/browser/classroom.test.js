// A class: the projector, the join code and the host's controls.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PHONE, confirm, cupsOn, eventually, lessons, playOut, position, press, scenario, sees } from './support.js';
import { move, showsStoredCups, turn } from './support.js';

const PUPILS = 30;
const GAMES_EACH = 3;

const nickname = (pupil) => pupil.locator('.me').textContent();

async function throwAway(pupil) {
  await move(pupil);
  await turn(pupil);
  await confirm(pupil, 'Give up');
}

async function openProjector(host) {
  const opened = host.context().waitForEvent('page');
  await host.getByRole('link', { name: 'Open the projector' }).click();
  return opened;
}

scenario('the projector follows 30 pupils from one address, and none is throttled', async (school) => {
  const [host, path] = await school.classroom();
  const room = path.split('/').at(-1);
  const projector = await openProjector(host);
  await eventually(() => projector.locator('.cup').count(), 8);
  const fresh = await cupsOn(projector);

  const pupils = Array.from({ length: PUPILS }, (_, number) =>
    school.command(`pupil-${number}`, 'play', room, '--agent', 'random', '--games', String(GAMES_EACH)),
  );
  const taught = (await Promise.all(pupils)).flat().map((record) => record.lesson);
  assert.equal(new Set(taught.filter(Boolean)).size, PUPILS * GAMES_EACH);
  await eventually(() => lessons(projector), PUPILS * GAMES_EACH);
  await showsStoredCups(school, projector, room);

  await sees(host, `The class: ${PUPILS} pupils, 0 here`);
  const withLessons = host.locator('.roster li', { hasText: `${GAMES_EACH} lessons` });
  await eventually(() => withLessons.getByRole('button', { name: 'Undo lessons' }).count(), PUPILS);

  await projector.getByRole('slider').press('Home');
  await sees(projector, 'Before any lesson');
  assert.deepEqual(await cupsOn(projector), fresh);
  await press(projector, 'Back to now');
  await showsStoredCups(school, projector, room);

  const key = await host.getByLabel('Host key').inputValue();
  assert.ok(key.length >= 32 && !(projector.url() + (await projector.content())).includes(key));
});

scenario('a pupil joins by the code, and the host sets the pace', async (school) => {
  const [host, path] = await school.classroom();
  const projector = await openProjector(host);
  const code = await projector.locator('.code').filter({ hasText: /\w/ }).textContent();
  await eventually(() => projector.locator('.qr').evaluate((image) => image.naturalWidth > 0), true);
  const pupil = await school.open('/', PHONE);
  await pupil.getByLabel('Code from the projector').fill(code.toLowerCase());
  await press(pupil, 'Join');
  await sees(pupil, 'Play the machine');
  assert.equal(new URL(pupil.url()).pathname, path);
  assert.doesNotMatch(await pupil.locator('.me').textContent(), /guest/);
  assert.equal(await pupil.getByRole('button', { name: /^(Chat|Host|Rename)$/ }).count(), 0);

  await press(host, 'Steps');
  await host.getByRole('button', { name: 'Draw a ball' }).waitFor();
  await press(pupil, 'Play the machine');
  await sees(pupil, 'Only the pupil whom the teacher chooses plays now.');
  await projector.getByLabel('Who plays?').selectOption({ label: await nickname(pupil) });
  await sees(pupil, 'You play for the class');
  await press(pupil, 'Play the machine');
  await sees(pupil, 'The machine waits for the host');
  assert.equal(await position(pupil), '8');
  await press(host, 'Draw a ball');
  await turn(pupil);
  await projector.locator('[data-cup="8"] .ball.drawn').waitFor();

  await press(host, 'Pause');
  await sees(pupil, 'The host has paused the room.');
  assert.equal(await pupil.locator('[data-target]').count(), 0);
  await press(host, 'Rounds');
  await playOut(pupil);
  await host.getByRole('button', { name: /^Start round/ }).dblclick({ delay: 100 });
  await sees(pupil, 'Round 2');
  await press(pupil, 'Play again');
  await sees(pupil, 'Your move');
  await playOut(pupil);
  await press(pupil, 'Play again');
  await sees(pupil, 'Wait until the host lets play go on.');
});

scenario('the host trains, exports, undoes, rewinds and resets', async (school) => {
  const [host, path] = await school.classroom();
  const room = path.split('/').at(-1);
  await host.getByRole('spinbutton', { name: 'Games' }).fill('12');
  await host.getByLabel('Speed').selectOption('0');
  await press(host, 'Train');
  await eventually(() => lessons(host), 12);
  await showsStoredCups(school, host, room);
  assert.equal(await host.locator('.roster li').count(), 0);
  const trained = await cupsOn(host);

  await school.command('pupil', 'play', room, '--agent', 'random', '--games', '5');
  const download = host.waitForEvent('download');
  await press(host, 'Export as CSV');
  const rows = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  assert.equal(rows.length, 1 + 12 + 5);

  await press(host.getByRole('listitem').filter({ hasText: '5 lessons' }), 'Undo lessons');
  await press(host.getByRole('dialog'), 'Undo lessons');
  await eventually(() => lessons(host), 12);
  await eventually(() => cupsOn(host), trained);
  await host.getByLabel('Go back to lesson').fill('4');
  await confirm(host, 'Rewind');
  await eventually(() => lessons(host), 4);
  await showsStoredCups(school, host, room);
  const archive = host.getByRole('link', { name: 'The machine before the last change' });
  const older = await archive.getAttribute('href');
  await confirm(host, 'Reset the machine');
  await eventually(() => lessons(host), 0);
  await eventually(async () => (await cupsOn(host))[8], { 1: 2, 2: 2 });
  await eventually(async () => (await archive.getAttribute('href')) === older, false);
  await archive.click();
  await eventually(() => lessons(host), 4);
  await host.getByRole('heading', { name: 'Class 7B, archive 3' }).waitFor();
  await host.getByRole('button', { name: 'Copy the room' }).waitFor();
  await host.getByRole('link', { name: 'Back to the room' }).click();
  await host.getByRole('link', { name: 'Open the projector' }).waitFor();
});

scenario('no cup keeps the mark of a lesson that is long past or undone', async (school) => {
  const [host] = await school.classroom();
  const projector = await openProjector(host);
  await eventually(async () => Object.keys(await cupsOn(projector)).length, 8);
  await press(host, 'Play the machine');
  await playOut(host);
  await sees(projector, 'Lesson 1:');
  await host.getByRole('spinbutton', { name: 'Games' }).fill('12');
  await host.getByLabel('Speed').selectOption('0');
  await press(host, 'Train');
  await sees(projector, 'Lesson 13');

  await confirm(host, 'Reset the machine');
  for (const page of [host, projector]) await eventually(() => page.locator('.cup .outcome').count(), 0);
  await eventually(() => projector.getByText('Lesson 13').count(), 0);
});

scenario('the host hands over the key, removes, locks, copies and deletes', async (school) => {
  const [host, path] = await school.classroom();
  const [pupil, colleague] = [await school.open(path), await school.open(path)];
  await press(colleague, 'Invite');
  await colleague.getByText('I am the host').click();
  await colleague.getByLabel('Host key').fill('a guess');
  await press(colleague, 'Enter');
  await sees(colleague, 'That is not this room’s key.');
  await colleague.getByLabel('Host key').fill(await host.getByLabel('Host key').inputValue());
  await press(colleague, 'Enter');
  await press(colleague, 'Host');

  await sees(host, 'The class: 1 pupil, 1 here');
  await confirm(host, 'Remove');
  await sees(pupil, 'The host has removed you from this room.');
  await host.reload();
  await press(host, 'Let back in');
  await eventually(() => host.getByText('Let back in').count(), 0);
  await pupil.reload();
  await sees(pupil, 'Play the machine');
  await host.getByRole('switch', { name: 'Locked' }).click();
  await host.getByRole('switch', { name: 'Locked', checked: true }).waitFor();
  const stranger = await school.open(path);
  await sees(stranger, 'This room is locked.');
  for (const [key, outcome] of [
    ['a guess', 'That is not this room’s key.'],
    [await host.getByLabel('Host key').inputValue(), 'Open the projector'],
  ]) {
    await stranger.getByText('I am the host').click();
    await stranger.getByLabel('Host key').fill(key);
    await press(stranger, 'Enter');
    await sees(stranger, outcome);
  }

  await colleague.getByLabel('Name for a copy').fill('Class 7C');
  await press(colleague, 'Copy the room');
  await colleague.getByRole('heading', { name: 'Class 7C' }).waitFor();
  await confirm(host, 'Delete the room');
  await sees(host, 'This room has been deleted.');
  await sees(await school.open(path), 'There is no such room.');
});

scenario('the host finds who throws games, and the wall follows a round', async (school) => {
  // With one stick a move, each game is the pupil's to win.
  const [{ name: room, host_key }] = await school.command(
    'teacher',
    'room',
    'create',
    '6e B (groupe 1)',
    '--game',
    'sticks:4,take=1',
    '--classroom',
    '--set',
    'first_names=on',
  );
  const host = await school.open('/');
  await host.evaluate(([room, key]) => localStorage.setItem(`host:${room}`, key), [room, host_key]);
  await host.goto(`${school.origin}/r/${room}`);
  await host.getByRole('heading', { name: '6e B (groupe 1)' }).waitFor();
  const projector = await openProjector(host);
  const [honest, thrower] = [await school.open(`/r/${room}`, PHONE), await school.open(`/r/${room}`, PHONE)];
  await thrower.getByLabel('Your first name').fill('Zoé');
  await press(thrower, 'Tell the teacher');
  await sees(projector, '2 pupils here');

  await press(host, 'Rounds');
  await host.getByLabel('Countdown').selectOption('300');
  for (const page of [projector, honest]) await page.locator('.countdown', { hasText: /\d:\d\d/ }).waitFor();
  await press(honest, 'Play the machine');
  await playOut(honest);
  await sees(projector, '1 of 2 has finished');
  await press(thrower, 'Play the machine');
  await throwAway(thrower);
  await sees(projector, 'The machine learned from 2 games, and won 1.');
  await projector.locator('.difference', { hasText: '→' }).first().waitFor();
  await press(host, 'Start round 2');
  await sees(projector, '0 of 2 have finished');
  assert.equal(await projector.locator('.tiles :is(.won, .lost), .countdown').count(), 0);
  await press(thrower, 'Play again');
  await throwAway(thrower);
  await sees(projector, '1 of 2 has finished');
  await press(host, 'Free play');
  await sees(projector, '2 pupils here');
  assert.equal(await projector.locator('.tiles :is(.won, .lost)').count(), 0);
  await press(thrower, 'Play again');
  await throwAway(thrower);
  await thrower.getByRole('button', { name: 'Play again' }).waitFor();
  await thrower.close();

  const suspect = host.locator('.roster .suspect');
  await sees(suspect, /^Zoé/);
  await sees(suspect, 'away');
  await sees(suspect, 'Keeps throwing won games: 3 so far');
  await host.getByLabel('On the projector').selectOption('join');
  await projector.locator('.scene .qr').waitFor();
  assert.equal(await projector.locator('.qr').count(), 1);
  await host.getByLabel('On the projector').selectOption('podium');
  await sees(projector.locator('.podium'), await nickname(honest));
  assert.ok(!(await projector.content()).includes('Zoé'));
  await press(suspect, 'Remove');
  await press(host.getByRole('dialog'), 'Remove');
  await eventually(() => lessons(host), 1);

  const capacity = host.getByLabel('Most balls in a cup');
  await capacity.fill('3');
  await capacity.blur();
  await eventually(() => capacity.inputValue(), '500');

  await host.getByLabel('Language').selectOption('fr');
  const download = host.waitForEvent('download');
  await press(host, 'Exporter en CSV');
  const csv = readFileSync(await (await download).path(), 'utf8');
  assert.match(csv, /^\uFEFFleçon;heure;.*\n1;[^;]+;\d+;\w+ \d+;première;défaite;1 1 1 1;0\n$/);
});
