// The table of strings, and choosing a language.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { INVENT } from '../../server/web/invent/strings.js';
import { LANGUAGES, STRINGS } from '../../server/web/strings/table.js';
import { PHONE, press, scenario, sees } from './support.js';

const PLURAL_FORMS = { en: 2, fr: 2, ro: 3 };

test('every string is in every language, with the same values and the right plural forms', () => {
  const values = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
  for (const [key, row] of [STRINGS, INVENT].flatMap(Object.entries)) {
    Object.keys(LANGUAGES).forEach((language, column) => {
      assert.ok(row[column], `${key} in ${language}`);
      assert.deepEqual(values(row[column]), values(row[0]), `${key} in ${language}`);
      for (const plural of row[column].match(/\{\w+\|[^}]*\}/g) ?? []) {
        assert.equal(plural.split('|').length - 1, PLURAL_FORMS[language], `${key} in ${language}`);
      }
    });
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
});
