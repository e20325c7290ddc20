// Starts a PostgreSQL of a benchmark's own, and the programs around it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';

const DEBIAN = '/usr/lib/postgresql';
const PROGRAMS = fs.existsSync(DEBIAN) ? `${DEBIAN}/${fs.readdirSync(DEBIAN).sort().at(-1)}/bin/` : '';
/** PostgreSQL refuses to run as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

const children = new Set();
process.on('exit', () => children.forEach((child) => child.kill('SIGQUIT')));

/** Starts a program, and waits until that stream of it matches `ready`. */
export async function start(program, args, options, stream, ready) {
  const child = spawn(program, args, options);
  children.add(child);
  let said = '';
  const [match] = await new Promise((resolve, reject) => {
    child[stream].on('data', (data) => ready.test((said += data)) && resolve([ready.exec(said)]));
    child.on('exit', () => reject(new Error(`${program} ended: ${said}`)));
  });
  const stop = () => children.delete(child) && child.kill('SIGINT') && once(child, 'exit');
  return { pid: child.pid, match, stop };
}

export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function startPostgres(folder) {
  const options = { ...USER, cwd: folder, env: { PATH: process.env.PATH, PGDATA: `${folder}/postgres` } };
  if (USER.uid) fs.chownSync(folder, USER.uid, USER.gid);
  execFileSync(`${PROGRAMS}initdb`, ['--username=cups', '--auth=trust', '--encoding=UTF8', '--no-locale'], options);
  const probe = net.createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  const flags = ['-h', '127.0.0.1', '-p', port, '-k', ''];
  const postgres = await start(`${PROGRAMS}postgres`, flags, options, 'stderr', /ready to accept/);
  return { ...postgres, url: `postgres://cups@127.0.0.1:${port}/postgres` };
}
