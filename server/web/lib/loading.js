// A module may need a style sheet or strings before it can be shown. It asks for them when it is imported.
// Top-level `await` would be simpler, but Safari fails when two modules wait for the same one.

/** @type {Set<Promise<unknown>>} */
const needs = new Set();

/** @param {Promise<unknown>} work */
export function need(work) {
  needs.add(work);
  const forget = () => needs.delete(work);
  work.then(forget, forget);
}

/** A module, once all that it needs has come. @template T @param {Promise<T>} importing */
export async function loaded(importing) {
  const module = await importing;
  await Promise.all(needs);
  return module;
}

/** @param {string} path From the root of the page's folder. The server finds these calls, and names the files early. */
export function useStyle(path) {
  const { href, pathname } = new URL(`../${path}`, import.meta.url);
  if (document.querySelector(`link[rel=stylesheet][href$="${pathname}"]`)) return;
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  need(new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror }))));
}
