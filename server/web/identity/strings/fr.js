// The strings of the identity page in French.

export default {
  youAre: 'Tu es {name}',
  toGames: 'Tes parties',
  carry: 'Garder ton identité, ou changer d’appareil',
  why: 'Seul ce navigateur connaît tes parties, tes classements et les salles que tu animes, et il peut les oublier après une semaine d’absence. Ton lien les retrouve, sur tout appareil.',
  secret: 'Quiconque a ce lien est toi sur cupmachine. Ne le montre à personne.',
  show: 'Afficher mon lien et son code QR',
  file: 'L’enregistrer dans un fichier',
  link: 'Ton lien secret',
  switchSure: 'Ce lien fait de toi un autre joueur sur cet appareil. Ne continue que si ce lien est le tien.',
  switch: 'C’est le mien',
  back: 'Redevenir qui tu étais sur cet appareil',
};
