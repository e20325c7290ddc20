// What can be set in each built-in game, and the spec that the settings make.

/**
 * @typedef {object} Setting
 * @property {string} name Its label is the string `field.NAME`.
 * @property {string} usual
 * @property {string} [option] The option of the spec that it sets. Without one, it is part of the size.
 * @property {number[]} [range] The least and the most, for a number.
 * @property {string[]} [choices]
 * @property {boolean} [isFlag] Its value is the whole option, or empty.
 */

/** @param {string} name @param {number} usual @param {number} least @param {number} most @returns {Setting} */
const amount = (name, usual, least, most) => ({ name, usual: String(usual), range: [least, most] });
/** @param {string} name @param {string} option @returns {Setting} */
const flag = (name, option = name) => ({ name, option, usual: '', isFlag: true });
/** @param {number} sticks @param {string} takes @returns {Setting[]} */
const heap = (sticks, takes) => [
  amount('sticks', sticks, 1, 1000),
  { name: 'takes', option: 'take', usual: takes },
  flag('lastLoses', 'misere'),
];
/** @param {number} rows @param {number} columns */
const rectangle = (rows, columns) => [amount('rows', rows, 1, 12), amount('columns', columns, 1, 20), flag('misere')];

/** @type {Record<string, Setting[]>} */
export const SETTINGS = {
  sticks: heap(8, '1, 2'),
  takeaway: heap(16, '1, 2, 3, 4'),
  inverted: [amount('limit', 40, 1, 1000), { name: 'steps', option: 'steps', usual: '1, 2, 5' }],
  kalah: [amount('pits', 6, 1, 8), amount('seeds', 4, 1, 15), flag('capture', 'capture=empty')],
  bohnenspiel: [{ ...amount('skips', 2, 0, 9), option: 'skips' }],
  reversi: [{ name: 'size', usual: '8x8', choices: ['4x4', '6x6', '8x8'] }],
  dots: [amount('rows', 3, 1, 6), amount('columns', 3, 1, 6)],
  pegs: [{ name: 'start', usual: '', choices: ['', 'submarine', 'cross', 'pyramid'] }],
  tictactoe: rectangle(3, 3),
  hexapawn: rectangle(3, 3),
  nim: [{ name: 'heaps', usual: '1, 3, 5, 7' }, flag('lastLoses', 'misere')],
  connect4: rectangle(6, 7),
  chomp: rectangle(3, 4),
  breakthrough: rectangle(6, 6),
  clobber: rectangle(3, 4),
  domineering: rectangle(4, 4),
  fox: rectangle(6, 6),
  knights: rectangle(5, 5),
  triangle: [amount('side', 5, 4, 8)],
};

/** @param {string} game @param {Record<string, string>} values Those that were changed. @param {string} others Options, as typed. */
export function specOf(game, values, others) {
  // People part the numbers of a list with commas, spaces or words.
  const valueOf = (/** @type {Setting} */ { name, usual, range, choices, isFlag }) => {
    const value = values[name]?.trim() || usual;
    return range || choices || isFlag
      ? value
      : value
          .replace(/\s*[-–]\s*/g, '-')
          .split(/[\s,;/]+/)
          .filter((part) => !/^(or|ou|sau|)$/i.test(part))
          .join('/');
  };
  const size = SETTINGS[game].filter(({ option }) => !option).map(valueOf);
  const options = SETTINGS[game]
    .filter(({ option }) => option)
    .map((each) => (each.isFlag ? valueOf(each) : `${each.option}=${valueOf(each)}`));
  const parts = [size.join('x'), ...options, others.trim()].filter(Boolean);
  return parts.length > 0 ? `${game}:${parts.join(',')}` : game;
}
