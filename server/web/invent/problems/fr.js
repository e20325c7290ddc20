// What is wrong with a game's file, in French, by the reason that the server gives.

export default {
  other: 'Je ne comprends pas cela. Compare avec les exemples.',
  file_too_long: 'Un fichier de règles fait au plus {most} Kio. Raccourcis-le.',
  no_key: '{text} doit commencer par un mot et deux-points, comme « move: . -> X ». Une note commence par //.',
  key_twice: 'La ligne {first} dit déjà « {key}: ». Gardes-en une seule.',
  many_lines: 'Un jeu a au plus {most} lignes de coups et de buts.',
  board_mark:
    '{text} ne peut pas être sur le plateau. Dessine avec X, O, . (case vide), * (pierre) et # (mur), ou écris une taille comme « board: 3x4 ».',
  no_board: 'Il n’y a pas de plateau. Écris « board: 3x3 », ou « board: » avec ses rangées en dessous.',
  no_move: 'Il n’y a aucun coup. Écris-en un, comme « move: . -> X ».',
  unknown_key: 'Une ligne ne peut pas commencer par {text}. Choisis parmi : {words}.',
  text_too_long: 'Le texte après « {key}: » est trop long. Garde au plus {most} lettres.',
  choice: 'Après « {key}: », écris un mot parmi : {words}.',
  stuck: 'Après « stuck: », dis ce qui arrive à qui ne peut plus jouer : {words}.',
  limit: 'Après « limit: », écris le nombre de coups qui fait une nulle, de 1 à {most}.',
  machine:
    'Après « machine: », écris comment elle apprend ({words}), sa place (first, second, alternate), ou les deux.',
  no_arrow: 'Un coup a une flèche entre les cases avant et après, comme « X . -> . X forward ».',
  clearing: 'Dis dans quel sens le coup efface, comme « clearing right, down ».',
  unequal_sides: 'Il faut autant de cases des deux côtés de la flèche, comme « X . -> . X ».',
  no_change: 'Ce coup ne change rien. Après la flèche, montre ce que deviennent les cases.',
  fixed_square:
    '« edge » et ? restent les mêmes des deux côtés de la flèche. Écris un coup pour chaque contenu possible de la case.',
  sliding: '« sliding » demande une rangée d’au moins deux cases, comme « X . -> . X straight sliding ».',
  falling: '« falling » ne vaut que pour une seule case, comme « . -> X falling ».',
  always_true: 'C’est vrai dans toutes les positions. Mets-y une pièce.',
  counting: 'Pour compter les pièces, écris « no O » ou « only 1 * ».',
  in_a_row: 'Dessine l’alignement : trois de suite s’écrit « X X X ».',
  empty_row: 'Il manque une rangée de cases.',
  poison: '! ne sert que sur le plateau. Dans un motif, écris *.',
  long_pattern: 'Un motif a au plus {most} cases.',
  last_dot: 'Le dernier point est-il une case vide ? Mets une espace devant, ou enlève-le.',
  not_a_square:
    '{text} n’est pas une case. Écris X (ta pièce), O (celle de l’autre), * (pierre), . (case vide), ? (n’importe quoi) ou edge (bord).',
  one_square:
    'Une case seule n’a pas de direction. Ajoute sa voisine, comme « X edge forward », ou enlève la direction.',
  not_a_direction: '{text} n’est ni une case ni une direction. Cases : X, O, *, ., ?, edge. Directions : {words}.',
  many_directions: 'Une ligne a au plus {most} directions.',
  large_board:
    'Un plateau de {rows} sur {columns} est trop grand : au plus {most} cases, {most_rows} rangées et {most_columns} colonnes.',
  many_goals: 'Il y a plus de {most} buts, en comptant chaque joueur et chaque direction. Enlèves-en.',
  many_places: 'Les motifs se posent de plus de {most} façons. Enlèves-en, ou réduis le plateau.',
  no_fit: 'Ce motif ne tient nulle part. Raccourcis-le, ou agrandis le plateau.',
  no_step: 'Aucun pas ne va vers {text}. Sépare les directions par des virgules, comme « up, down ».',
  true_at_start:
    'C’est déjà vrai avant le premier coup. Change cette ligne ou le plateau. X part du bas et avance vers le haut.',
  no_first_move:
    'X n’a pas de premier coup. Le côté gauche d’un coup doit se trouver sur le plateau. X commence, et avance vers le haut.',
  many_kinds: 'Un joueur a plus de {most} sortes de coups, en comptant directions et distances. Enlèves-en.',
  many_moves: 'Ce plateau permet {count} coups différents, pour {most} au plus. Réduis le plateau ou les directions.',
  same_name: 'Cette ligne et la ligne {first} donnent deux coups nommés {text}. Changes-en une.',
  no_vertex: 'Il n’y a pas de sommet {text} pour commencer.',
  no_arrows: 'Le graphe n’a aucune flèche. Dessines-en une, comme « a -> b ».',
  many_starts: 'Le jeton peut partir de plusieurs sommets : {words}. Choisis, par exemple avec start={first}.',
  cycle: 'Les flèches {path} -> {first} font une boucle : la partie pourrait ne jamais finir. Enlèves-en une.',
};
