// The strings, and choosing a language.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PHONE, press, scenario, sees } from './support.js';

const WEB = new URL('../../server/web/', import.meta.url);
const PLURAL_FORMS = { en: 2, fr: 2, ro: 3 };

const values = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
const strings = async (path) => (await import(new URL(`${path}.js`, WEB))).default;

function rustSource(folder) {
  const root = new URL(`../../${folder}/`, import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((path) => path.endsWith('.rs'));
  return files.map((path) => readFileSync(new URL(path, root), 'utf8')).join('\n');
}

test('every reason for a refusal has a string, which uses only its values', async () => {
  const english = await strings('strings/en');
  const named = /(?:\.because|\bnot_allowed)\(\s*"(\w+)"(?=([^;]*))/g;
  const reasons = [...rustSource('server/src').matchAll(named)];
  assert.ok(reasons.length > 20);
  for (const [, reason, rest] of reasons) {
    assert.ok(english[`error.${reason}`], reason);
    for (const value of values(english[`error.${reason}`])) assert.ok(rest.includes(`"${value}"`), reason);
  }
});

test('every problem of a rules file is in French and Romanian, with its values', async () => {
  const problems = [...rustSource('engine/src/games').matchAll(/problem!\(\s*(\w+),\s*"([^"]*)"/g)];
  for (const language of ['fr', 'ro']) {
    const { other, ...table } = await strings(`invent/problems/${language}`);
    assert.ok(other);
    assert.deepEqual(Object.keys(table).sort(), problems.map(([, reason]) => reason).sort());
    for (const [, reason, english] of problems) assert.deepEqual(values(table[reason]), values(english), reason);
  }
});

scenario('a faulty rule and a refusal are put in French, with their values', async (school) => {
  const page = await school.open('/invent', { ...PHONE, locale: 'fr-FR' });
  await page.locator('textarea').fill('board: 30x3\nmove: . -> X');
  await sees(page, 'Un plateau de 30 sur 3 est trop grand');
  const said = await page.evaluate(async () => {
    const main = document.querySelector('script[type=module]').src;
    const { explain } = await import(new URL('lib/notices.js', main));
    const refusal = { code: 'limit_reached', message: 'in English' };
    return [explain({ ...refusal, reason: 'new_rooms', values: { most: '20' } }), explain(refusal)];
  });
  assert.deepEqual(said, [
    'Tu peux créer 20 salles par heure. Réessaie plus tard.',
    'Une limite est atteinte. Attends un peu, puis réessaie.',
  ]);
});

test('every string is in every language, with the same values and the right plural forms', async () => {
  const folders = readdirSync(WEB, { recursive: true }).filter((path) => /(^|\/)strings$/.test(path));
  assert.ok(folders.length > 1);
  for (const folder of folders) {
    const read = (language) => strings(`${folder}/${language}`);
    const english = await read('en');
    for (const [language, forms] of Object.entries(PLURAL_FORMS)) {
      const table = await read(language);
      assert.deepEqual(Object.keys(table).sort(), Object.keys(english).sort(), `${folder}/${language}.js`);
      for (const [key, text] of Object.entries(table)) {
        assert.ok(text, `${key} in ${language}`);
        assert.deepEqual(values(text), values(english[key]), `${key} in ${language}`);
        for (const plural of text.match(/\{\w+\|[^}]*\}/g) ?? []) {
          assert.equal(plural.split('|').length - 1, forms, `${key} in ${language}`);
        }
      }
    }
  }
});

scenario("the page starts in the browser's language, and keeps the one chosen", async (school) => {
  await school.command('teacher', 'room', 'create', 'long', '--game', 'sticks:21,take=1/2/3,misere');
  const page = await school.open('/r/long', { ...PHONE, locale: 'ro-RO' });
  await sees(page, 'Sunt 21 de bețișoare. Luați pe rând 1, 2 sau 3. Cine ia ultimul pierde.');
  await page.getByLabel('Limba').selectOption('fr');
  await page.reload();
  await press(page, 'Jouer contre la machine');
  await sees(page, 'À toi de jouer');
  assert.equal(await page.locator('html').getAttribute('lang'), 'fr');
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.deepEqual(fetched.join(' ').match(/strings\/\w+/g), ['strings/fr']);
});
