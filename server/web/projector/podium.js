// The three who have won most. It is for the wall, so it has nicknames only.

/** @import { Visit } from '../room/visit.js' */
import { say } from '../host/words.js';
import { h } from '../lib/dom.js';
import { useStyle } from '../lib/loading.js';

useStyle('projector/podium.css');

const PLACES = 3;

/** @param {Wire.Pupil} one @param {Wire.Pupil} other */
const byMerit = (one, other) => other.wins - one.wins || other.draws - one.draws || one.losses - other.losses;

/** @param {Visit} visit */
export function podium(visit) {
  const ranked = visit.class.pupils.filter(({ removed, wins, draws }) => !removed && wins + draws > 0).sort(byMerit);
  if (ranked.length === 0) return h('p.empty', {}, say('podium.empty'));
  const step = (/** @type {Wire.Pupil} */ pupil) => {
    const { visitor, name, wins, draws, losses } = pupil;
    const place = 1 + ranked.findIndex((other) => byMerit(pupil, other) === 0);
    return h(
      'li',
      { key: visitor, class: `place-${place}` },
      h('bdi', {}, name),
      h('p', {}, h('b', {}, place), say('podium.record', { wins, games: wins + draws + losses })),
    );
  };
  const level = ranked.slice(PLACES).filter((pupil) => byMerit(pupil, ranked[PLACES - 1]) === 0);
  return [
    h('ol.podium', {}, ranked.slice(0, PLACES).map(step)),
    level.length > 0 &&
      h('p.faint.level-with', {}, say('podium.level', { names: level.map(({ name }) => name).join(', ') })),
  ];
}
