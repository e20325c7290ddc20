// The strings of a search's tree, in French.

export default {
  title: 'L’arbre de recherche',
  key: 'Les rectangles sont à Max, qui a le trait et veut des valeurs hautes. Les ovales sont à Min, son adversaire.',
  alphabeta: 'Alpha-bêta',
  setUp: 'La position',
  setUpHow: 'Joue pour les deux camps. Plus la partie avance, plus l’arbre est petit.',
  undo: 'Reprendre un coup',
  depth: 'Coups d’avance',
  automatic: 'Autant que possible',
  tooLarge: 'Cet arbre ne peut pas être dessiné. Regarde moins loin, ou choisis une autre position.',
  restart: 'Au début',
  next: 'Étape suivante',
  finish: 'À la fin',
  'enter.max': 'Ici, Max joue et gardera la plus haute valeur venue d’en bas.',
  'enter.min': 'Ici, Min joue et gardera la plus basse valeur venue d’en bas.',
  result: 'La partie finit ici. Pour Max, elle vaut {value}.',
  estimate: 'La recherche ne va pas plus loin et estime {value}.',
  'pass.max': '{found} remonte. Le meilleur de Max est pour l’instant {value}.',
  'pass.min': '{found} remonte. Le plus bas de Min est pour l’instant {value}.',
  'cut.max':
    'Ici, Max obtient {value} ou plus. Min a au moins aussi bien plus haut : on coupe {n} {n|branche|branches}.',
  'cut.min':
    'Ici, Min limite Max à {value} ou moins. Max a au moins aussi bien plus haut : on coupe {n} {n|branche|branches}.',
  end: 'Max joue {move}, qui vaut {value}. La recherche a vu {n} positions.',
};
