// A database whose room `large` has very many lessons. It is played once, and kept in results/.
import fs from 'node:fs';
import { start } from './serve.js';

const MATCHES = 20;

/**
 * One lesson is from an early visitor, and all the others from the host's matches.
 * @param {string} binary
 * @param {string} spec A game, and after `@` its rule.
 * @param {number} lessons
 * @returns {Promise<{ database: string, hostKey: string, early: number, token: string }>}
 */
export async function largeRoom(binary, spec, lessons) {
  const [filled, [game, rule]] = [`results/large-${spec}-${lessons}`, spec.split('@')];
  if (!fs.existsSync(filled)) {
    const folder = fs.mkdtempSync(`${filled}-`);
    const server = await start(folder, binary);
    /** @type {(line: string, user: string) => Promise<any>} */
    const json = async (line, user) => JSON.parse((await server.run(`${line} --json`, user)).stdout);
    const { host_key: hostKey } = await json(`room create large --game ${game} --rule ${rule}`, 'host');
    const early = (await json('play large --agent random', 'early')).visitors.find(Boolean);
    const match = () => server.run(`match large machine random --games ${lessons / MATCHES} --json`, 'host');
    const { token } = await json('me export', 'host');
    await Promise.all(Array.from({ length: MATCHES }, match));
    await server.stop();
    fs.writeFileSync(`${folder}/keys.json`, JSON.stringify({ hostKey, early, token }));
    fs.renameSync(folder, filled);
  }
  return { database: `${filled}/cupmachine.db`, ...JSON.parse(fs.readFileSync(`${filled}/keys.json`, 'utf8')) };
}
