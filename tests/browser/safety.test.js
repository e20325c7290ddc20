// What visitors type stays text, and other sites stay out.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after } from 'node:test';
import { OTHER_HOST, move, press, scenario, sees } from './support.js';

const NAME = '<img src=x onerror=alert(1)>';
const LINE = '<script>alert(1)</script> <b>bold</b> {name} &amp;';

scenario('markup in a name, a room or chat stays text', async (school) => {
  const [page, reader] = [await school.open('/r/sticks'), await school.open('/r/sticks')];
  await page.getByRole('textbox', { name: 'Your name' }).fill(NAME);
  await press(page, 'Rename');
  await sees(reader.locator('.tabs'), NAME);
  await press(page, 'Play the machine');
  await move(page);
  const projector = await school.open('/r/sticks/projector');
  await sees(projector.locator('.tiles'), NAME);
  for (const each of [page, reader]) await press(each, 'Chat');
  await page.getByLabel('Message').fill(LINE);
  await press(page, 'Send');
  await sees(reader.getByRole('log'), `${NAME} ${LINE}`);

  await page.goto(`${school.origin}/r/${encodeURIComponent(NAME)}`);
  await sees(page, 'There is no such room.');
  await page.goto(school.origin);
  await page.getByLabel('Name', { exact: true }).fill(NAME);
  await press(page, 'Make the room');
  await page.getByRole('heading', { name: NAME }).waitFor();
  for (const each of [page, reader, projector]) {
    assert.equal(await each.locator('#page :is(script, img:not(.qr), .chat b)').count(), 0);
  }
});

scenario('Persian and emoji keep their joiners', async (school) => {
  const [name, line] = ['علی\u200cرضا', '❤\ufe0f\u200d🔥 👩\u200d🔬'];
  const page = await school.open('/r/sticks');
  await page.getByRole('textbox', { name: 'Your name' }).fill(name);
  await press(page, 'Rename');
  await press(page, 'Chat');
  await page.getByLabel('Message').fill(line);
  await press(page, 'Send');
  await sees(page.getByRole('log'), `${name} ${line}`);
});

scenario('the policy refuses markup even from a script', async (school) => {
  const page = await school.open('/');
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = '<b>x</b>')),
    /TrustedHTML/,
  );
  await page.close();
  school.errors = school.errors.filter((error) => !error.includes('TrustedHTML'));
});

const site = createServer((_, response) => response.end('another site')).listen(0, '127.0.0.1');
await once(site, 'listening');
after(() => site.close());
const [stranger, friend] = [OTHER_HOST, `friendly.${OTHER_HOST}`].map(
  (host) => `http://${host}:${site.address().port}`,
);

scenario(
  'a WebSocket from another origin is refused unless it is allowed',
  async (school) => {
    const connect = (address) =>
      new Promise((resolve) =>
        Object.assign(new WebSocket(address), { onopen: () => resolve('open'), onerror: () => resolve('refused') }),
      );
    const from = async (origin) => (await school.open(origin)).evaluate(connect, school.origin.replace('http', 'ws'));
    assert.deepEqual([await from(stranger), await from(friend)], ['refused', 'open']);
  },
  ['--allow-origin', friend],
);
