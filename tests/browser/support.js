// The real binary and a real Chromium. `cargo test -- --ignored browser` runs these tests.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

const BINARY = process.env.CUPMACHINE_BINARY ?? 'target/debug/cupmachine';
/** Long enough for a loaded machine. No test waits this long unless it fails. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
/** Names that lead to loopback. Unlike `localhost` they are no secure context, just as on a school's network. */
export const HOST = 'school.test';
export const OTHER_HOST = 'elsewhere.test';
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const SERVER_IS_DOWN = /^WebSocket connection to|net::ERR_(CONNECTION_|EMPTY_RESPONSE|INTERNET_DISCONNECTED)/;

let launched;
after(async () => (await launched)?.close());

function browser() {
  const folders = process.env.PATH.split(delimiter);
  // The shell opens a page with much less work than the whole browser.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser'];
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, 'install Chromium, or set CHROMIUM to its path');
  const rules = `--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return (launched ??= chromium.launch({ executablePath, args: [rules, '--no-proxy-server', '--disable-gpu'] }));
}

let portsTried = 0;

/** A port below those that the system hands out, so that it is still free after a restart. */
export async function freePort() {
  const port = 10_000 + ((process.pid * 211 + portsTried++) % 20_000);
  const probe = createServer().listen(port, '127.0.0.1');
  const isFree = await once(probe, 'listening').then(Boolean, () => false);
  await new Promise((resolve) => probe.close(resolve));
  return isFree ? port : freePort();
}

/** A test with a server of its own. Any error on a page, a breach of its security policy included, fails it. */
export function scenario(name, run, serveArguments = []) {
  test(name, async (context) => {
    const school = new School(serveArguments);
    try {
      await school.start();
      await run(school, context);
      assert.deepEqual(school.errors, []);
    } finally {
      await school.close();
    }
  });
}

class School {
  errors = [];
  port = 0;
  #folder = mkdtempSync(join(tmpdir(), 'cupmachine-'));
  #contexts = [];
  #children = [];
  #cleanups = [];
  #server;
  #serveArguments;

  constructor(serveArguments) {
    this.#serveArguments = serveArguments;
  }

  get origin() {
    return `http://${HOST}:${this.port}`;
  }

  async start() {
    this.port ||= await freePort();
    const flags = ['--listen', `127.0.0.1:${this.port}`, '--log', 'error', '--think-time', '200ms'];
    const options = { env: this.#environment('teacher'), stdio: ['ignore', 'pipe', 'inherit'] };
    this.#server = spawn(BINARY, ['serve', ...flags, ...this.#serveArguments], options);
    for await (const line of createInterface(this.#server.stdout)) return assert.match(line, /^listening on/);
    assert.fail('the server did not start');
  }

  async kill() {
    if (this.#server.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  /** With 0, every write of the server fails until this is called with 'unlimited'. */
  async limitFilesTo(bytes) {
    await promisify(execFile)('prlimit', ['--pid', `${this.#server.pid}`, `--fsize=${bytes}:`]);
  }

  onClose(cleanup) {
    this.#cleanups.unshift(cleanup);
  }

  async close() {
    for (const cleanup of this.#cleanups) await Promise.allSettled([cleanup()]);
    await Promise.all(this.#contexts.map((context) => context.close()));
    this.#children.forEach((child) => child.kill('SIGKILL'));
    await this.kill();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs the terminal client as `who`, and gives the JSON that it prints. */
  async command(who, ...words) {
    const running = promisify(execFile)(BINARY, [...words, '--json'], { env: this.#environment(who) });
    this.#children.push(running.child);
    return (await running).stdout.split('\n').filter(Boolean).map(JSON.parse);
  }

  /** Opens a path as a new visitor. */
  async open(path, options = {}) {
    const usual = { reducedMotion: 'reduce', locale: 'en', viewport: { width: 1280, height: 800 } };
    const context = await (await browser()).newContext({ ...usual, ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (error) => this.errors.push(error.error().stack));
    context.on('console', (message) => {
      const isError = message.type() === 'error' && !SERVER_IS_DOWN.test(message.text());
      if (isError) this.errors.push(message.text());
    });
    const page = await context.newPage();
    await page.goto(path.startsWith('/') ? this.origin + path : path);
    return page;
  }

  /** Makes a classroom on the page, and gives its host's page and its path. */
  async classroom(options) {
    const host = await this.open('/#new', options);
    await host.getByLabel('Name', { exact: true }).fill('Class 7B');
    await press(host, 'Make the room');
    await host.getByRole('link', { name: 'Open the projector' }).waitFor();
    return [host, new URL(host.url()).pathname];
  }

  #environment(who) {
    return { ...process.env, CUPMACHINE_HOME: join(this.#folder, who), CUPMACHINE_SERVER: `127.0.0.1:${this.port}` };
  }
}

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
export const confirm = async (page, name, verb = name) => {
  await press(page, name);
  await press(page.getByRole('dialog'), verb);
};
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const position = (page) => page.locator('.board').getAttribute('data-position');
export const lessons = async (page) =>
  Number((await page.locator('.figures .lessons dd').textContent()).replace(/\D/g, ''));

/** Makes an invitation in which the maker starts, and gives its link. */
export async function invite(page, { clock = '', rated = false } = {}) {
  await press(page, 'Invite a friend');
  await page.getByLabel('Who starts').selectOption('0');
  await page.getByLabel('Clock').selectOption(clock);
  await page.getByLabel('Rated').setChecked(rated);
  await press(page, 'Make the invitation');
  return page.getByLabel('Invitation').inputValue();
}

/** Two new visitors at one table. The first is to move, and the second has a phone. */
export async function friends(school, room, terms) {
  const first = await school.open(`/r/${room}`);
  const second = await school.open(await invite(first, terms), PHONE);
  await second.locator('.stage').getByLabel('Your name').fill('Second');
  await press(second, 'Accept');
  await Promise.all([turn(first), second.locator('.game').waitFor()]);
  return [first, second];
}

/** Waits for `read` to give `expected`. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (difference) {
      if (Date.now() > deadline) throw difference;
    }
  }
}

/** Waits for the visitor's turn and gives the first place to press, or null once the game is over. */
export async function turn(page) {
  const next = page.locator('.stage [data-target], .stage .commentary.over').first();
  await next.waitFor({ state: 'attached' });
  const id = await next.getAttribute('data-target');
  return id && page.locator(`[data-target="${id}"]`);
}

/** Makes one move, and says whether there was one to make. `act` presses a target. */
export async function move(page, act = (target) => target.click()) {
  const target = await turn(page);
  if (!target) return false;
  const before = await position(page);
  const mayOnlyBegin = await target.evaluate((place) => place.matches('.written .target:not(.next)'));
  await act(target);
  if (await page.locator('.board .pegs').count()) await act(page.locator('[data-target*="-"]').first());
  const moved = page.locator(`.board:not([data-position="${before}"])`);
  if (mayOnlyBegin) {
    const rest = page.locator(`.board[data-position="${before}"] :is(.next, .moves [data-target])`).first();
    await moved.or(rest).waitFor();
    if (await rest.count()) await act(rest);
  }
  await moved.waitFor();
  return true;
}

/** Plays to the end, and gives the result in words. */
export async function playOut(page, act) {
  while (await move(page, act));
  return page.locator('.over .headline').textContent();
}

/** The cups on a page, as `cupmachine machine --json` gives them. */
export async function cupsOn(page) {
  const labels = await page.locator('.shelf .vessel').evaluateAll((cups) => cups.map((cup) => cup.ariaLabel));
  const balls = (label) =>
    [...label.matchAll(/(\d+) balls? for (\d)/g)].map(([, count, move]) => [move, Number(count)]);
  return Object.fromEntries(labels.map((label) => [label.match(/\d+/)[0], Object.fromEntries(balls(label))]));
}

/** Waits until a page shows the cups that the server has stored. */
export async function showsStoredCups(school, page, room) {
  const [{ cups }] = await school.command('teacher', 'machine', room);
  assert.ok(cups.length > 0);
  const shown = () => cupsOn(page).then((onPage) => cups.map((cup) => onPage[cup.position]));
  await eventually(
    shown,
    cups.map((cup) => cup.balls),
  );
}
