// Tournaments. The columns are English, French and Romanian.

export const TOURNAMENT = {
  tournament: ['Tournament {id}', 'Tournoi {id}', 'Turneul {id}'],
  'tournament.standings': ['Tournament standings', 'Classement du tournoi', 'Clasamentul turneului'],
  'tournament.none': [
    'This room has had no tournament yet.',
    'Il n’y a pas encore eu de tournoi ici.',
    'Aici nu a avut loc încă niciun turneu.',
  ],
  'tournament.open': ['Open to join', 'Inscriptions ouvertes', 'Înscrieri deschise'],
  'tournament.running': ['Live', 'En direct', 'În direct'],
  'tournament.finished': ['Finished', 'Terminé', 'Încheiat'],
  'tournament.cancelled': ['Cancelled', 'Annulé', 'Anulat'],
  'tournament.round_robin': ['Round robin', 'Toutes rondes', 'Fiecare cu fiecare'],
  'tournament.gauntlet': ['Gauntlet', 'Seul contre tous', 'Unul contra tuturor'],
  'tournament.rules': [
    '{n} games a pairing, {ms} ms a move',
    '{n} parties par rencontre, {ms} ms par coup',
    '{n} {n|partidă|partide|de partide} pe întâlnire, {ms} ms pe mutare',
  ],
  'tournament.progress': [
    'Games played: {n} of {of}. Distinct games: {distinct}.',
    'Parties jouées : {n} sur {of}. Parties distinctes : {distinct}.',
    'Partide jucate: {n} din {of}. Partide distincte: {distinct}.',
  ],
  'tournament.points': ['Points', 'Points', 'Puncte'],
  'tournament.interval': ['95% interval', 'Intervalle à 95 %', 'Interval de 95%'],
  'tournament.forfeits': ['Forfeits', 'Forfaits', 'Forfait'],
  'tournament.replaced': ['Replaced moves', 'Coups remplacés', 'Mutări înlocuite'],
  'tournament.bothLost': ['Both forfeited', 'Double forfait', 'Amândoi au pierdut prin neprezentare'],
  'ending.illegal': [
    '{name} played an illegal move.',
    '{name} a joué un coup illégal.',
    '{name} a făcut o mutare nepermisă.',
  ],
};
