// The three guided lessons, each from an empty server with 30 pupils. Two of them have real pages.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crowd } from './crowd.js';
import { PHONE, eventually, move, playOut, position, press, scenario, sees, turn } from './support.js';

const WEB = new URL('../../server/web/', import.meta.url);
const { LESSONS, isGuess, minutesOf } = await import(new URL('guide/lessons.js', WEB));
const strings = async (folder, code) => (await import(new URL(`${folder}/${code}.js`, WEB))).default;

const [PUPILS, ON_PHONES] = [30, 2];

/** A class that has joined a lesson's new room, and the ways to take it through the lesson. */
async function begin(school, lesson, locale) {
  const [words, common] = [await strings('guide/strings', locale), await strings('strings', locale)];
  const projector = await school.open('/lessons', { locale, viewport: { width: 1280, height: 720 } });
  const card = projector.locator(`[data-lesson=${lesson}]`);
  await card.getByLabel(words['start.name']).fill('6e B (groupe 1)');
  await press(card, words.start);
  await projector.locator('.guide-bar[data-step=join]').waitFor();
  const path = new URL(projector.url()).pathname.replace('/projector', '');
  const phones = await Promise.all(Array.from({ length: ON_PHONES }, () => school.open(path, { ...PHONE, locale })));
  const others = await crowd(school, path.split('/').at(-1), PUPILS - ON_PHONES);
  await eventually(() => projector.locator('.tiles li').count(), PUPILS);

  const button = projector.locator('.guide-bar .next[aria-disabled=false]');
  const left = LESSONS[lesson].steps.map(({ name }) => name);
  const fit = async () => {
    for (const page of [projector, ...phones]) {
      const isTooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
      assert.ok(!isTooWide, left[0]);
    }
  };
  /** Presses Next, which must lead to this step on every screen. */
  const next = async (step, advance = () => button.click()) => {
    await fit();
    left.shift();
    assert.equal(left[0], step);
    await advance(button);
    for (const page of [projector, ...phones])
      await page.locator(`[data-step="${step}"]`).waitFor({ state: 'attached' });
    await projector.locator('.steer .primary:not([aria-disabled=true])').waitFor();
  };
  /** Everyone answers, the first phone with this option and the second with the one beside it. Gives the tally. */
  const guess = async (step, option) => {
    await next(step);
    await others('answer');
    await phones[0].locator('.ballot button').nth(option).click();
    await phones[1]
      .locator('.ballot button')
      .nth(option ? option - 1 : 1)
      .click();
    await sees(projector, new RegExp(`^${PUPILS} \\S+ ${PUPILS} `));
    assert.equal(await projector.locator('.votes li b').count(), 0);
    await button.click();
    await sees(projector, words[`${step}.told`]);
    await button.waitFor();
    const tally = (await projector.locator('.votes li b').allTextContents()).map(Number);
    assert.equal(
      tally.reduce((sum, count) => sum + count),
      PUPILS,
    );
    return tally;
  };
  const sit = (phone) =>
    phone.getByRole('button', { name: new RegExp(`^(${common['start.machine']}|${common.again})$`) }).click();
  const play = async (phone) => {
    const before = phone.url();
    await sit(phone);
    await eventually(() => phone.url() === before, false);
    await phone.locator('.stage .commentary:not(.over)').waitFor();
    await playOut(phone);
  };
  const everyonePlays = () => Promise.all([others('play'), ...phones.map(play)]);
  const choose = async (phone) => {
    const label = await phone.locator('.me').textContent();
    await projector.locator('.steer select').selectOption({ label });
    await sees(projector.locator('.aside'), label);
    await sit(phone);
    await phone.locator('.stage .board').waitFor();
  };
  /** The volunteer's game, in which the teacher draws each ball. */
  const demonstrate = async (phone) => {
    const waiting = phone.getByText(common['turn.step']);
    do {
      await waiting.or(phone.locator('.stage :is([data-target], .over)')).first().waitFor({ state: 'attached' });
      if (!(await waiting.count())) continue;
      await press(projector.locator('.guide-bar'), common['pace.step']);
      await waiting.waitFor({ state: 'detached' });
    } while (await move(phone));
  };
  const report = async () => {
    await fit();
    assert.deepEqual(left, ['end']);
    const opened = projector.context().waitForEvent('page');
    await projector.getByRole('link', { name: words['report.open'] }).click();
    const page = await opened;
    await eventually(() => page.locator('.slip').count(), PUPILS);
    const name = await phones[0].locator('.me').textContent();
    return { page, row: () => page.getByRole('row').filter({ hasText: name }).getByRole('cell').allTextContents() };
  };
  return { words, path, projector, phones, others, next, guess, everyonePlays, choose, demonstrate, report };
}

test('each lesson takes 45 minutes, and each step has its words in every language', async () => {
  const english = await strings('guide/strings', 'en');
  for (const code of ['en', 'fr', 'ro']) {
    const words = await strings('guide/strings', code);
    for (const [lesson, { steps }] of Object.entries(LESSONS)) {
      assert.equal(minutesOf(steps), 45, lesson);
      for (const step of steps) {
        const { name, right } = step;
        assert.ok(words[name] && words[`${name}.note`], name);
        if (!isGuess(step)) continue;
        const count = (table) => table[`${name}.options`].split(' | ').length;
        assert.ok(words[`${name}.told`] && !(right >= count(words)), name);
        assert.equal(count(words), count(english), name);
      }
    }
  }
});

scenario('a class learns sticks, in French', async (school) => {
  const { words, projector, phones, others, next, guess, ...lesson } = await begin(school, 'sticks', 'fr');
  await next('sticks.rules', (button) => button.dblclick());
  assert.deepEqual(await guess('sticks.belief', 1), [11, 10, 9]);
  await next('sticks.volunteer');
  await lesson.choose(phones[0]);
  await guess('sticks.ball', 0);
  await turn(phones[0]);
  const drawn = 8 - parseInt(await position(phones[0]));
  await sees(projector.locator('.votes .right'), `Un ${drawn}`);
  await next('sticks.show');
  await lesson.demonstrate(phones[0]);
  await next('round');
  await lesson.everyonePlays();
  await sees(projector.locator('.wall'), /^30 .* 30 /);
  await next('sticks.changes');
  await projector.locator('.difference').first().waitFor();

  await guess('sticks.loss', 2);
  await Promise.all([projector.reload(), phones[1].reload()]);
  await sees(projector.locator('.votes .right'), 'Elles sont retirées');
  await sees(phones[0], words['guess.right']);
  await sees(phones[1], /La réponse\s: Elles sont retirées/);

  await next('sticks.again');
  await lesson.everyonePlays();
  await next('free');
  await others('play');
  await next('sticks.trainer');
  await eventually(async () => Number(await projector.locator('.figures .lessons dd').textContent()) > 89, true);
  await guess('sticks.strategy', 1);
  await guess('sticks.ten', 0);
  await guess('sticks.limit', 0);
  await next('podium', () => projector.keyboard.press('PageDown'));
  await next('end');
  const right = 3 + Number(drawn === 1);
  await sees(phones[0], `${right} sur 5`);
  const { page, row } = await lesson.report();
  await sees(page, '6e B (groupe 1)');
  await eventually(
    async () => (await row()).filter((_, column) => [0, 4, 5].includes(column)),
    ['3', '3', `${right}/5`],
  );
});

scenario('a class changes a rule of Hexapawn and races its machines, in Romanian', async (school) => {
  const { words, projector, phones, others, next, guess, ...lesson } = await begin(school, 'hexapawn', 'ro');
  await next('hexapawn.rules');
  await guess('hexapawn.side', 1);
  await next('hexapawn.show');
  await lesson.choose(phones[1]);
  await lesson.demonstrate(phones[1]);
  await next('round');
  await lesson.everyonePlays();
  await next('hexapawn.changes');
  await guess('hexapawn.loss', 1);
  await next('free');
  await others('play');
  await guess('hexapawn.teachers', 0);

  await next('hexapawn.invent');
  await phones[0].locator('.trial .board').waitFor();
  await press(phones[0], words['workshop.enter']);
  await sees(phones[0], words['workshop.same']);
  for (const [phone, idea] of [
    [0, 'stuck'],
    [0, 'wider'],
    [1, 'capture'],
  ]) {
    await phones[phone].locator('.trial .board').waitFor();
    await press(phones[phone], words[`idea.${idea}`]);
    await press(phones[phone], words['workshop.enter']);
    await sees(phones[phone], words['workshop.entered']);
  }
  await phones[0].reload();
  await sees(phones[0], words['workshop.entered']);
  assert.match(await phones[0].locator('textarea').inputValue(), /O O O O[^]*stuck: win/);
  await others('invent', ['hexapawn:misere', 'hexapawn:3x4', 'hexapawn:4x3']);
  await sees(projector, '30 din 30');
  await guess('hexapawn.fastest', 0);

  await next('hexapawn.race');
  await others('race', 10);
  await phones[1].reload();
  for (const phone of phones) {
    const lane = projector.locator('.lanes li').filter({ hasText: await phone.locator('.me').textContent() });
    await sees(lane, /[1-9]\d?\/60/);
  }
  await eventually(() => projector.locator('.lanes li').filter({ hasText: '%' }).count(), PUPILS);
  const strengths = (await projector.locator('.lanes b').allTextContents()).map((text) => Number(text.match(/\d+/)));
  assert.deepEqual(
    strengths,
    strengths.toSorted((a, b) => b - a),
  );
  assert.ok(strengths[0] > strengths.at(-1));
  await next('hexapawn.fair');
  await next('end');
  assert.equal((await (await lesson.report()).row()).at(-1), '4/4');
});

scenario('a class sees that only the thinker copes with a new position', async (school) => {
  const { projector, next, guess, ...lesson } = await begin(school, 'modern', 'en');
  const likeliest = async () => await projector.locator('.twin .bars li:first-child').allTextContents();
  await next('modern.rules');
  await guess('modern.count', 2);
  await next('round');
  await lesson.everyonePlays();
  await next('modern.free');
  await guess('modern.weak', 1);
  await next('modern.twins');
  await eventually(() => projector.locator('.twin').getByText('30 games').count(), 2);

  for (const [step, option, move] of [
    ['modern.block', 4, 'e6'],
    ['modern.win', 2, 'g3'],
  ]) {
    await guess(step, option);
    await sees(projector, 'came up in none of your 30 games');
    await eventually(
      async () => (await likeliest()).map((bar, side) => (side ? bar : bar.slice(2))),
      ['14%', `${move}100%`],
    );
  }
  await next('modern.why');
  await projector.reload();
  await projector.locator('.why .lit').first().waitFor();
  await next('modern.explore');
  await sees(projector, 'came up in 30 of your 30 games');
  await projector.locator('.aside [data-target]').first().click();
  await sees(projector, /came up in (none|[12]?\d) of your/);
  await next('modern.duel');
  await sees(projector.locator('.twin .wins').last(), /[1-6]/);
  await guess('modern.chatbot', 1);
  await next('end');
  assert.equal((await (await lesson.report()).row()).at(-1), '5/5');
});

scenario('the host asks a question of their own, and starts a lesson in the room', async (school) => {
  const [host, path] = await school.classroom();
  const pupil = await school.open(path, { ...PHONE, locale: 'fr' });
  await pupil.locator('.start').waitFor();
  await host.getByLabel('A question of your own').fill('1. <b>Ready?</b>');
  await host.getByLabel('Its answers').fill('Yes, please; No');
  await press(host, 'Put it to the phones');
  await sees(pupil, '<b>Ready?</b>');
  await press(pupil, 'Yes, please');
  await sees(host, '1 of 1 has answered');
  await press(host, 'Show the answers');
  await eventually(() => host.locator('.votes li b').allTextContents(), ['1', '0']);
  await press(host, 'Put it away');
  await pupil.locator('.ballot').waitFor({ state: 'detached' });

  await press(host, 'Start “A machine that learns”');
  for (const step of ['join', 'sticks.rules'])
    await host.locator(`[data-step="${step}"] .next[aria-disabled=false]`).click();
  await sees(pupil, 'Ces gobelets peuvent-ils apprendre');
  await press(host, 'Leave the lesson');
  await press(host.getByRole('dialog'), 'Leave the lesson');
  await press(pupil, 'Jouer contre la machine');
  await turn(pupil);
  await sees(await school.open(`${path}/report`), 'Only the host can see the report.');
});
