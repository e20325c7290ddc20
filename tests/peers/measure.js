// What Linux says of a process, and summaries of samples.
import fs from 'node:fs';

/** utime and stime in seconds, all threads (CLK_TCK = 100). */
export function cpu(pid) {
  const f = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return { user: f[11] / 100, sys: f[12] / 100 };
}
/**
 * CPU time of a process's living threads in milliseconds, exact to the nanosecond.
 * @param {number} pid
 */
export const cpuMs = (pid) =>
  fs.readdirSync(`/proc/${pid}/task`).reduce((sum, task) => {
    const file = `/proc/${pid}/task/${task}/schedstat`;
    return sum + (fs.existsSync(file) ? parseInt(fs.readFileSync(file, 'utf8')) / 1e6 : 0);
  }, 0);
/** Busy seconds of the whole machine, to show how much other work disturbed a run. */
export function machineCpu() {
  const [user, nice, sys, , , irq, softirq, steal] = fs.readFileSync('/proc/stat', 'utf8').match(/\d+/g).map(Number);
  return (user + nice + sys + irq + softirq + steal) / 100;
}
export const rssKiB = (pid) => +fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s+(\d+)/)[1];
export const quantile = (sorted, q) => sorted[Math.floor(q * (sorted.length - 1))];
export const round = (x) => +x.toPrecision(4);
