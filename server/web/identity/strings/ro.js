// The strings of the identity page in Romanian.

export default {
  youAre: 'Ești {name}',
  toGames: 'Partidele tale',
  carry: 'Păstrează-ți identitatea sau mut-o pe alt dispozitiv',
  why: 'Doar acest browser îți știe partidele, punctajele și sălile pe care le găzduiești, și le poate uita după o săptămână de absență. Linkul tău le aduce înapoi, pe orice dispozitiv.',
  secret: 'Oricine are acest link este tu pe cupmachine. Nu-l arăta nimănui.',
  show: 'Arată linkul meu și codul QR',
  file: 'Salvează-l într-un fișier',
  link: 'Linkul tău secret',
  switchSure: 'Acest link te face alt jucător pe acest dispozitiv. Continuă doar dacă linkul este al tău.',
  switch: 'Este al meu',
  back: 'Revino la cine erai pe acest dispozitiv',
};
