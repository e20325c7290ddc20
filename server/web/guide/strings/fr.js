// The strings of the guided lessons, in French.

export default {
  // Choosing a lesson
  title: 'Des séances pour la classe',
  lead: 'Chacune dure 45 minutes. Il faut un projecteur, et un navigateur par élève ou par binôme. Un seul bouton, Suivant, mène la séance, avec les questions à poser et leurs réponses.',
  plan: 'Lire le déroulé des {n} minutes',
  minute: '{n} min',
  start: 'Lancer la séance',
  'start.name': 'Nom de la classe',
  'start.here': 'Lancer « {lesson} »',
  'start.all': 'Les trois séances',

  // Leading it
  progress: 'étape {n} sur {of} · minutes {from}–{to}',
  next: 'Suivant',
  back: 'Retour',
  reveal: 'Montrer les réponses',
  ask: 'Envoyer aux téléphones',
  done: 'Ranger la question',
  notes: 'Pour l’enseignant',
  leave: 'Quitter la séance',
  room: 'La classe et les commandes',
  leaveSure: 'Quitter la séance et laisser tout le monde jouer librement ?',
  hostOnly: 'Ouvre la projection dans le navigateur de l’hôte pour afficher ceci.',
  'own.question': 'Une question à toi',
  'own.options': 'Ses réponses, séparées par des virgules ou des points-virgules',
  'own.count': 'Donne de 2 à 9 réponses, séparées par des virgules.',
  learned: 'Ce que nous avons appris',
  best: 'Les meilleurs pronostics',
  'best.tied': 'Et {n} {n|autre|autres} avec le même score.',

  // On the phones
  'guess.choose': 'Choisis une réponse.',
  'guess.taken': 'Ta réponse est notée. Attends les autres.',
  'guess.closed': 'Les réponses sont au tableau.',
  'guess.right': 'Bonne réponse !',
  'guess.answer': 'La réponse : {answer}.',
  'guess.count': '{n} sur {of} {n|a|ont} répondu',
  'phone.in': 'Tu es dans la salle ! Cherche ce nom au tableau :',
  'phone.watch': 'Regarde le tableau.',
  'phone.score': 'Tes bonnes réponses : {n} sur {of}.',

  // Steps that the lessons share
  join: 'Scannez le code, ou tapez les six lettres.',
  'join.note':
    'Chaque élève reçoit un pseudonyme, qui s’affiche ici. Pour les retardataires, le code revient à chaque phase de jeu. La touche Page suivante ou une télécommande appuie aussi sur Suivant.',
  round: 'Une partie chacun. Saurez-vous battre la machine ?',
  'round.note':
    'Tous affrontent la même machine, et chaque partie finie l’instruit. Continuer quand presque tous ont fini. Une partie inachevée attend la prochaine phase de jeu.',
  free: 'Jouez autant que vous voulez. Qui arrive encore à la battre ?',
  'free.note':
    'Montrer la courbe. Les victoires récentes dépendent du niveau de la classe, pas la force réelle. Si quelqu’un perd exprès, la liste de la classe, dans la salle, le signale et permet de l’annuler.',
  podium: 'Qui a le plus souvent battu la machine ?',
  'podium.note':
    'Demander leur astuce aux gagnants. Ils ont aussi été ses meilleurs professeurs : chacune de leurs victoires a retiré de mauvaises billes.',
  end: 'En une phrase, à votre voisin : comment a-t-elle appris ?',
  'end.note':
    'Écouter deux ou trois phrases. Le bilan a une partie pour la classe et une fiche par élève. Il peut montrer les prénoms : l’ouvrir une fois le projecteur éteint.',

  // Sticks
  sticks: 'Une machine qui apprend',
  'sticks.about':
    'La classe apprend à huit gobelets de billes à gagner aux bâtonnets, puis lit la stratégie gagnante dans les gobelets. À faire en premier.',
  'sticks.learned':
    'Une machine peut apprendre sans qu’on lui dise comment. Elle essaie des coups au hasard, rend plus probables ceux qui ont gagné, et moins probables ceux qui ont perdu. C’est l’apprentissage par renforcement.',
  'sticks.rules': 'Voici le jeu. Vaut-il mieux commencer ou jouer en second ?',
  'sticks.rules.note':
    'Jouer une partie contre la classe avec huit crayons. Ne pas encore donner la réponse : celui qui commence peut toujours gagner.',
  'sticks.belief': 'Ces gobelets peuvent-ils apprendre à gagner, sans qu’on leur dise comment ?',
  'sticks.belief.options': 'Oui | Non | Ils peuvent juste avoir de la chance',
  'sticks.belief.told': 'Retenez votre réponse. Nous allons le découvrir.',
  'sticks.belief.note':
    'Voilà toute la machine : un gobelet par nombre de bâtonnets restants. Elle y tire une bille sans regarder, et prend autant de bâtonnets que la bille l’indique.',
  'sticks.volunteer': 'L’un de vous joue pour la classe. Quel gobelet la machine prendra-t-elle d’abord ?',
  'sticks.volunteer.note':
    'Le gobelet 8. Un élève a été tiré au sort, et son téléphone le lui dit. On peut en choisir un autre dans le menu. Continuer quand sa partie est à l’écran.',
  'sticks.ball': 'Quelle bille va-t-elle tirer du gobelet 8 ?',
  'sticks.ball.options': 'Un 1 | Un 2',
  'sticks.ball.told': 'Personne ne pouvait le savoir. Avec deux billes de chaque sorte, c’est pile ou face.',
  'sticks.ball.note':
    'Montrer les réponses tire la bille dans la partie du volontaire. Demander à ceux qui ont trouvé comment ils le savaient.',
  'sticks.show': 'Quel gobelet ensuite ? À la fin, observez les billes tirées.',
  'sticks.show.note':
    'Appuyer sur Tirer une bille après chaque coup du volontaire, jusqu’à la fin. Si la machine gagne, chaque bille tirée revient avec une jumelle. Si elle perd, elles sont retirées.',
  'sticks.changes': 'Quels gobelets ont le plus changé ? Pourquoi ceux-là ?',
  'sticks.changes.note':
    'Seuls les gobelets utilisés changent. Regarder le gobelet 2 : prendre les deux gagne toujours, elle apprend donc d’abord la fin du jeu. Le 7 ne change jamais : la machine commence, et n’a jamais 7 bâtonnets devant elle.',
  'sticks.loss': 'La machine a perdu. Que deviennent les billes qu’elle a tirées ?',
  'sticks.loss.options': 'Elles reviennent | Elles reviennent avec une jumelle | Elles sont retirées',
  'sticks.loss.told':
    'Les coups perdants deviennent donc plus rares, et les gagnants plus probables. Tout son apprentissage est là.',
  'sticks.loss.note':
    'Demander si un bon coup peut être puni. Oui, s’il est suivi d’un mauvais. Cela se compense sur beaucoup de parties.',
  'sticks.again': 'Encore une partie chacun. Est-ce plus dur ?',
  'sticks.again.note':
    'Comparer les victoires à celles de la première manche. Les élèves apprennent aussi : regarder également la force réelle.',
  'sticks.trainer': 'Un joueur parfait l’entraîne maintenant. Pourquoi est-ce utile ?',
  'sticks.trainer.note':
    'L’ordinateur joue 250 parties rapides. Attendre la fin, en observant le gobelet 8. L’ordinateur punit chaque erreur, alors qu’un adversaire distrait en récompense certaines. Une machine ne vaut que ce que valent ses exemples.',
  'sticks.strategy': 'Lis les gobelets. Il y a 8 bâtonnets et tu commences. Combien en prends-tu ?',
  'sticks.strategy.options': '1 | 2 | Peu importe',
  'sticks.strategy.told': 'Laisse 6, puis 3, puis zéro. Quoi que l’autre prenne, tu complètes à trois.',
  'sticks.strategy.note':
    'Faire lire la bille la plus fréquente des gobelets 8, 5, 4, 2 et 1. Dans le 6 et le 3, aucune n’est bonne. Si un gobelet se trompe encore, revenir d’une étape pour l’entraîner encore.',
  'sticks.ten': 'Il y a maintenant 10 bâtonnets et tu commences. Combien en prends-tu ?',
  'sticks.ten.options': '1 | 2 | Peu importe',
  'sticks.ten.told': 'Laisse 9. La règle est de toujours laisser un multiple de trois.',
  'sticks.ten.note':
    'Laisser une minute aux binômes. Ils n’ont jamais joué avec 10 bâtonnets, et beaucoup trouveront quand même.',
  'sticks.limit': 'Et que ferait la machine avec 10 bâtonnets ?',
  'sticks.limit.options':
    'En prendre 1, comme nous | Ouvrir un gobelet neuf et tirer au hasard | En prendre 2, comme avec 8',
  'sticks.limit.told': 'Elle n’a pas de gobelet 10 et ignore tout des multiples. Elle joue bien sans comprendre.',
  'sticks.limit.note':
    'Revenir au premier pronostic : les gobelets ont-ils appris ? Puis demander si cela les rend intelligents.',

  // Hexapawn
  hexapawn: 'Change une règle, fais courir ta machine',
  'hexapawn.about':
    'Une machine apprend l’Hexapion par ses seules défaites. Puis chaque élève change une règle, reçoit une machine pour son nouveau jeu et la fait courir contre les autres.',
  'hexapawn.learned':
    'Une même façon d’apprendre convient à tout jeu, même inventé à l’instant. La machine apprend de ses erreurs, et plus un jeu a de positions, plus il lui faut de parties.',
  'hexapawn.rules': 'Trois pions chacun. Comment peut-on gagner ?',
  'hexapawn.rules.note':
    'Atteindre la dernière rangée, ou laisser l’autre sans coup. Les pions bougent comme aux échecs. Montrer un pas, une prise et un pion bloqué. Les élèves commencent.',
  'hexapawn.side': 'Si personne ne se trompe, qui gagne ?',
  'hexapawn.side.options': 'Le premier joueur | Le second joueur | C’est un match nul',
  'hexapawn.side.told':
    'C’est le camp de la machine. Mais elle ne sait pas encore comment : battez-la tant que c’est possible.',
  'hexapawn.side.note': 'Le match nul est impossible, puisque celui qui ne peut pas jouer perd.',
  'hexapawn.show': 'L’un de vous joue pour la classe. Que veulent dire les flèches d’un gobelet ?',
  'hexapawn.show.note':
    'Chaque position a son gobelet, et chaque flèche est un coup, avec une bille. Un élève a été tiré au sort ; on peut en choisir un autre dans le menu. Appuyer sur Tirer une bille après chacun de ses coups.',
  'hexapawn.changes': 'Des billes ont disparu. Qu’avaient ces coups de mauvais ?',
  'hexapawn.changes.note':
    'En choisir un, et laisser un élève montrer la réponse gagnante. Noter qu’aucun gobelet n’a gagné de bille : cette machine n’est jamais récompensée.',
  'hexapawn.loss': 'Après une défaite, elle ne perd qu’une bille. Laquelle faut-il retirer ?',
  'hexapawn.loss.options': 'La première tirée | La dernière tirée | N’importe laquelle',
  'hexapawn.loss.told': 'Le dernier coup a sûrement mené à la défaite. Les précédents étaient peut-être bons.',
  'hexapawn.loss.note':
    'Si cela vide un gobelet, la position était déjà perdue : la bille précédente est alors retirée aussi.',
  'hexapawn.teachers': 'Qui a le plus appris à cette machine ?',
  'hexapawn.teachers.options': 'Ceux qui l’ont battue | Ceux qui ont perdu | Les deux autant',
  'hexapawn.teachers.told':
    'Elle ne change que lorsqu’elle perd. Chacune de vos victoires a rendu la suivante plus dure.',
  'hexapawn.teachers.note':
    'La force réelle monte par marches, et chaque marche est une défaite. À 100 %, personne ne peut plus la battre.',
  'hexapawn.invent': 'Change une règle. Essaie ton jeu. Puis inscris-toi à la course.',
  'hexapawn.invent.note':
    'Les téléphones montrent maintenant les règles en texte. Chaque idée tient en un appui, et les plus rapides peuvent taper la leur. Faire essayer le jeu du voisin. Chaque inscrit reçoit une machine neuve, du côté qui peut gagner.',
  'hexapawn.fastest': 'Chaque machine a 60 parties. Lesquelles seront ensuite les plus fortes ?',
  'hexapawn.fastest.options': 'Celles qui ont peu de gobelets | Celles qui en ont beaucoup | Peu importe',
  'hexapawn.fastest.told': 'En général, du moins : chaque gobelet doit apprendre seul. Voyons cela.',
  'hexapawn.fastest.note':
    'Suivant lance la course. Les élèves doivent garder leur page ouverte, car chaque téléphone entraîne sa machine.',
  'hexapawn.race': 'C’est parti ! Quelle machine apprend le plus vite ?',
  'hexapawn.race.note':
    'Elle dure environ une demi-minute. Chaque machine joue à son jeu contre un joueur au hasard. Demander au premier et au dernier ce qu’ils ont changé. Le signe ≈ marque un jeu trop grand pour une mesure exacte.',
  'hexapawn.fair': 'Est-ce la meilleure machine qui a gagné, ou le jeu le plus facile ?',
  'hexapawn.fair.note':
    'Toutes les machines apprennent pareil : c’est donc le jeu, et un peu de chance. Comparer le nombre de gobelets en haut et en bas. Puis demander : combien en faudrait-il aux échecs ?',
  'idea.capture': 'Prendre aussi tout droit',
  'idea.diagonal': 'Avancer aussi en diagonale',
  'idea.stuck': 'Qui est bloqué gagne',
  'idea.misere': 'Qui perd gagne',
  'idea.wider': 'Une colonne de plus',
  'workshop.how': 'Appuie sur une idée, ou modifie le texte toi-même. Tu peux essayer le jeu plus bas.',
  'workshop.restart': 'Recommencer',
  'workshop.enter': 'M’inscrire à la course',
  'workshop.entered': 'Ta machine est inscrite à la course.',
  'workshop.faulty': 'Corrige d’abord les lignes marquées.',
  'workshop.alone': 'Il faut un jeu à deux joueurs pour la course.',
  'workshop.same': 'C’est encore l’Hexapion. Change d’abord une règle.',
  'race.entered': '{n} sur {of} {n|inscrit|inscrits}',
  'race.facts': '{cups} {cups|gobelet|gobelets} · {n}/{of}',
  'race.room': 'Mon Hexapion',
  'race.training': 'Ta machine s’entraîne. Garde cette page ouverte.',
  'race.play': 'Jouer contre ta machine',
  'race.absent': 'Tu n’as pas de machine dans cette course. Encourage celle de ton voisin.',
  'race.none': 'Personne n’est inscrit. Reviens de deux étapes pour les inscriptions.',

  // From cups to modern AI
  modern: 'Des gobelets à l’IA moderne',
  'modern.about':
    'Les parties de Quatre en ligne de la classe sont enseignées à deux machines côte à côte. Une seule se débrouille dans une position jamais vue, et les élèves voient pourquoi.',
  'modern.learned':
    'Mémoriser ne suffit pas quand presque toute situation est nouvelle. L’IA moderne apprend de petits motifs qui reviennent, les additionne, et peut anticiper. C’est généraliser, et cela n’empêche pas de se tromper.',
  'modern.rules': 'Un jeu plus grand. Un gobelet par position, cela marchera-t-il encore ?',
  'modern.rules.note':
    'Rappeler la machine : un gobelet par position, des billes pour chaque coup. Une victoire ajoute des billes, une défaite en retire. Voter à main levée.',
  'modern.count': 'Combien ce jeu a-t-il de positions, à peu près ?',
  'modern.count.options': '4 500 | 4,5 millions | 4 500 milliards',
  'modern.count.told': 'À un gobelet par seconde, il faudrait plus de 140 000 ans pour les remplir.',
  'modern.count.note':
    'Les bâtonnets demandaient 8 gobelets. Cette machine n’en crée un qu’à la première rencontre d’une position.',
  'modern.free': 'Continuez, de votre mieux. Fait-elle des progrès ?',
  'modern.free.note': 'À peine. Ces parties sont les données de la suite de la séance : en viser 40 ou plus.',
  'modern.weak': 'Tant de parties, tant de gobelets. Pourquoi reste-t-elle faible ?',
  'modern.weak.options':
    'Elle a trop peu de billes | Elle revoit rarement une position | Elle oublie les anciennes parties',
  'modern.weak.told':
    'Après quelques coups, il lui faut un gobelet neuf, et ce qu’un gobelet a appris n’aide aucun autre.',
  'modern.weak.note':
    'Diviser les gobelets par les parties : chacune en a créé plusieurs. Demander comment font les élèves devant un plateau jamais vu.',
  'modern.twins': 'Une seconde machine apprend les mêmes parties. Qu’est-ce qui change ?',
  'modern.twins.note':
    'Le penseur part de zéro, sans aucun conseil. Un morceau de plateau se retrouve dans énormément de positions : son gobelet sert donc sans cesse. Continuer quand il a repensé à toutes les parties.',
  'modern.block': 'Rouge a trois jetons alignés. Dans quelle colonne Jaune doit-il jouer ?',
  'modern.block.options': 'a | b | c | d | e | f | g',
  'modern.block.told': 'Vous avez reconnu la forme sur un plateau nouveau. Quelle machine la voit aussi ?',
  'modern.block.note':
    'Avec les réponses s’affichent les chances de chaque coup pour les deux machines. Si le penseur se trompe, il a eu trop peu de parties : revenir en arrière et rejouer.',
  'modern.win': 'Rouge peut gagner en colonne g. Que feront les gobelets de positions ?',
  'modern.win.options': 'Jouer g | Imiter une position proche | Tirer une colonne au hasard',
  'modern.win.told':
    'Un gobelet neuf a autant de billes pour chaque coup. Les gobelets ignorent ce que « proche » veut dire.',
  'modern.win.note':
    'Les gobelets trouvent le gain une fois sur sept. Le penseur le trouve en anticipant : il essaie chaque coup avant de choisir.',
  'modern.why': 'Regardons dans le penseur. Quelles cases lui ont fait choisir ce coup ?',
  'modern.why.note':
    'L’anticipation écarte les coups qui perdent aussitôt, et les motifs jugent le reste. Appuyer sur un motif pour éclairer ses cases ; X est rouge et O est jaune. Les nombres sont des poids, tirés des parties de la classe et de son entraînement. Un réseau de neurones apprend aussi des poids, mais trouve ses motifs lui-même.',
  'modern.explore': 'Dictez des coups. Quand la position devient-elle nouvelle ? Saurez-vous piéger le penseur ?',
  'modern.explore.note':
    'Jouer les coups de la classe pour les deux camps sur le petit plateau. Quelques-uns suffisent pour sortir de toutes les parties du jour. Un piège en plusieurs coups peut tromper le penseur aussi.',
  'modern.duel': 'Les mêmes parties, deux façons d’apprendre. Qui gagne ?',
  'modern.duel.note':
    'Ils jouent six parties, sans en apprendre. Demander si c’est équitable : les données sont les mêmes, mais le penseur calcule bien davantage.',
  'modern.chatbot': 'Un robot de conversation répond à une question que personne n’a jamais posée. Comment ?',
  'modern.chatbot.options':
    'Il a un gobelet par question | Il combine des motifs qu’il a appris | Quelqu’un tape la réponse',
  'modern.chatbot.told':
    'Comme le penseur, il a des poids appris sur des exemples, mais par milliards. Et comme lui, il peut se tromper avec assurance.',
  'modern.chatbot.note': 'Demander ce qu’il apprendrait de mauvais exemples, et comment vérifier ses réponses.',
  'twin.cups': 'Gobelets de positions',
  'twin.thinker': 'Le penseur',
  'twin.cupsHow': 'Un gobelet par plateau entier. Il retient ce qui est arrivé dans cette position précise.',
  'twin.thinkerHow':
    'Un gobelet par petit morceau de plateau, comme quatre cases alignées. Il additionne les morceaux, anticipe, et s’exerce après chaque partie.',
  'twin.facts': '{n} {n|partie|parties} · {cups} {cups|gobelet utilisé|gobelets utilisés}',
  'twin.practising': 'Le penseur repense à vos parties : {n} sur {of}.',
  'twin.failed': 'Le penseur n’a pas pu être créé. Recharge la page pour réessayer.',
  'twin.unmet': 'Cette position n’est apparue dans aucune de vos {of} parties.',
  'twin.met': 'Cette position est apparue dans {n} de vos {of} parties.',
  'twin.over': 'Cette partie est finie. Reprends un coup.',
  'twin.clear': 'Vider le plateau',
  'twin.first': 'a les rouges',
  'twin.second': 'a les jaunes',
  'twin.duel': 'Jouer six parties',

  // The report
  'report.open': 'Ouvrir le bilan',
  'report.hostOnly': 'Seul l’hôte peut voir le bilan.',
  'report.parts': 'Quoi imprimer',
  'report.all': 'Tout',
  'report.class': 'La classe',
  'report.pupils': 'Fiches des élèves',
  'report.print': 'Imprimer',
  'report.guesses': 'Les réponses de la classe',
  'report.count': '{n} {n|élève|élèves}',
  'report.silent': 'Pas de réponse',
  'report.record':
    'Tu as joué {games} {games|partie|parties} : {wins} {wins|gagnée|gagnées}, {draws} {draws|nulle|nulles} et {losses} {losses|perdue|perdues}. La machine en a tiré {lessons} {lessons|leçon|leçons}.',
  'column.pupil': 'Élève',
  'column.games': 'Parties',
  'column.wins': 'Gagnées',
  'column.draws': 'Nulles',
  'column.losses': 'Perdues',
  'column.lessons': 'Leçons données',
  'column.right': 'Bonnes réponses',
};
