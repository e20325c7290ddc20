// The strings, and choosing a language.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PHONE, press, scenario, sees } from './support.js';

const WEB = new URL('../../server/web/', import.meta.url);
const PLURAL_FORMS = { en: 2, fr: 2, ro: 3 };

test('every string is in every language, with the same values and the right plural forms', async () => {
  const values = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
  const folders = readdirSync(WEB, { recursive: true }).filter((path) => /(^|\/)strings$/.test(path));
  assert.ok(folders.length > 1);
  for (const folder of folders) {
    const read = async (language) => (await import(new URL(`${folder}/${language}.js`, WEB))).default;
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
