// The strings of a search's tree, in Romanian.

export default {
  title: 'Arborele de căutare',
  key: 'Căsuțele sunt ale lui Max, care e la mutare și vrea valori mari. Cele rotunjite sunt ale lui Min, adversarul.',
  alphabeta: 'Alfa-beta',
  setUp: 'Poziția',
  setUpHow: 'Mută pentru ambele părți. O poziție mai târzie are un arbore mai mic.',
  undo: 'Ia înapoi o mutare',
  depth: 'Mutări în avans',
  automatic: 'Câte încap',
  tooLarge: 'Acest arbore nu poate fi desenat. Privește mai puține mutări în avans sau alege altă poziție.',
  restart: 'La început',
  next: 'Pasul următor',
  finish: 'La sfârșit',
  'enter.max': 'Aici mută Max și va păstra cea mai mare valoare de dedesubt.',
  'enter.min': 'Aici mută Min și va păstra cea mai mică valoare de dedesubt.',
  result: 'Jocul se termină aici. Pentru Max valorează {value}.',
  estimate: 'Căutarea nu merge mai departe și estimează {value}.',
  'pass.max': '{found} urcă. Cea mai mare valoare a lui Max este deocamdată {value}.',
  'pass.min': '{found} urcă. Cea mai mică valoare a lui Min este deocamdată {value}.',
  'cut.max':
    'Aici Max obține cel puțin {value}. Min are mai sus o cale cel puțin la fel de bună, deci tăiem {n} {n|ramură|ramuri|de ramuri}.',
  'cut.min':
    'Aici Min îl ține pe Max la cel mult {value}. Max are mai sus o cale cel puțin la fel de bună, deci tăiem {n} {n|ramură|ramuri|de ramuri}.',
  end: 'Max joacă {move}, care valorează {value}. Căutarea a văzut {n} {n|poziție|poziții|de poziții}.',
};
