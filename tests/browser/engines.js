// Chromium, Firefox and WebKit behind one small interface. Playwright drives only its own builds of the last two,
// so Debian's are driven by WebDriver.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { eventually, freePort } from './support.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** Each starts a browser with one visitor, and gives a function that opens a window in it. */
export const ENGINES = { chromium, firefox, webkit };

async function chromium(school) {
  const context = (await school.open('about:blank')).context();
  return async () => {
    const page = await context.newPage();
    return new Window({
      go: (url) => page.goto(url),
      reload: () => page.reload(),
      run: (script, value) => page.evaluate(script, value),
      click: async (selector) => (await page.$(selector)).click(),
      clickAt: ({ x, y }) => page.mouse.click(x, y),
      type: (selector, text) => page.locator(selector).first().pressSequentially(text),
    });
  };
}

function firefox(school) {
  const options = {
    args: ['-headless'],
    prefs: { 'ui.prefersReducedMotion': 1, 'intl.accept_languages': 'en', 'network.proxy.type': 0 },
  };
  const start = async (port) =>
    spawn('geckodriver', [`--port=${port}`, `--websocket-port=${await freePort()}`], { stdio: 'ignore' });
  return webDriver(school, start, { 'moz:firefoxOptions': options });
}

async function webkit(school) {
  const display = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  school.onClose(() => display.kill());
  const [number] = await once(display.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${parseInt(number)}`, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  return webDriver(school, (port) => spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' }), {});
}

async function webDriver(school, start, capabilities) {
  const port = await freePort();
  const driver = await start(port);
  await once(driver, 'spawn');
  school.onClose(() => driver.kill());
  const send = async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error}: ${value?.message}`);
    return value;
  };
  await eventually(() => send('/status').then(Boolean), true);
  const session = `/session/${(await send('/session', { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  school.onClose(() => send(session, undefined, 'DELETE'));

  let [current, isFirst] = [await send(`${session}/window`), true];
  return async () => {
    const handle = isFirst ? current : (await send(`${session}/window/new`, { type: 'window' })).handle;
    isFirst = false;
    const command = async (path, body) => {
      if (current !== handle) await send(`${session}/window`, { handle: (current = handle) });
      return send(session + path, body);
    };
    const find = async (value) => `/element/${(await command('/element', { using: 'css selector', value }))[ELEMENT]}`;
    const clickAt = (place) => {
      const presses = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [{ type: 'pointerMove', duration: 0, ...place }, ...presses];
      return command('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    };
    return new Window({
      go: (url) => command('/url', { url }),
      reload: () => command('/refresh', {}),
      run: (script, value = null) =>
        command('/execute/sync', { script: `return (${script})(arguments[0])`, args: [value] }),
      click: async (selector) => command(`${await find(selector)}/click`, {}),
      type: async (selector, text) => command(`${await find(selector)}/value`, { text }),
      clickAt,
    });
  };
}

class Window {
  constructor(commands) {
    Object.assign(this, commands);
  }

  has(selector) {
    return eventually(() => this.run((selector) => document.querySelector(selector) && selector, selector), selector);
  }

  sees(text) {
    const read = () => this.run(() => document.body.innerText);
    return eventually(async () => (await read()).includes(text) || read(), true);
  }

  /** A real click, as soon as there is something to hit. */
  hit(selector) {
    return eventually(() => this.click(selector).then(() => true), true);
  }

  /** Makes a move if there is one. It goes by place, since WebKit's driver will not click a part of a picture. */
  async move() {
    const place = await this.run(() => {
      const target = document.querySelector('[data-target]');
      target?.scrollIntoView({ block: 'nearest' });
      const box = target?.getBoundingClientRect();
      return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    });
    if (place) await this.clickAt(place);
  }

  async press(label) {
    const mark = (label) => {
      const buttons = [...(document.querySelector('dialog') ?? document).querySelectorAll('button')];
      document.querySelector('[data-wanted]')?.removeAttribute('data-wanted');
      buttons.find((button) => button.textContent === label)?.setAttribute('data-wanted', '');
    };
    const attempt = () => this.run(mark, label).then(() => this.click('[data-wanted]'));
    await eventually(() => attempt().then(() => true), true);
  }
}
