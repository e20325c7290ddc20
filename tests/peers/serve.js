// Starts a cupmachine server on loopback, and runs commands against it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

export const BINARY = process.env.CUPMACHINE_BINARY ?? '../../target/release/cupmachine';

/** @type {import('node:child_process').ChildProcess | undefined} */
let latest;
process.on('exit', () => latest?.kill('SIGKILL'));

/**
 * @param {string} folder Holds the database.
 * @param {string} binary The server's. Commands always run with `BINARY`.
 * @param {string} database
 */
export async function start(folder, binary = BINARY, database = `${folder}/cupmachine.db`) {
  const env = { CUPMACHINE_HOME: folder, CUPMACHINE_DB: database, CUPMACHINE_LOG: 'error' };
  const child = spawn(binary, ['serve', '--listen', '127.0.0.1:0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  latest = child;
  const port = +/:(\d+)\n/.exec((await once(child.stdout, 'data'))[0])[1];
  /**
   * @param {string} line
   * @param {string} user A folder within the server's. By default, the operator.
   */
  const run = (line, user = '.') =>
    promisify(execFile)(BINARY, [...line.split(' '), '--server', `127.0.0.1:${port}`], {
      env: { ...env, CUPMACHINE_HOME: `${folder}/${user}` },
      maxBuffer: Infinity,
    });
  return { pid: child.pid, port, run, stop: () => child.kill() && once(child, 'exit') };
}
