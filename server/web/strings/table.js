// Every string of the page: one row for each, and one column for each language.

import { GAMES } from './games.js';
import { HOST } from './host.js';
import { MACHINE } from './machine.js';
import { PLAY } from './play.js';
import { SITE } from './site.js';
import { TOURNAMENT } from './tournament.js';
import { WRITTEN } from './written.js';

export const LANGUAGES = { en: 'English', fr: 'Français', ro: 'Română' };

export const STRINGS = { ...SITE, ...GAMES, ...WRITTEN, ...PLAY, ...MACHINE, ...HOST, ...TOURNAMENT };
