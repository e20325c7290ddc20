// The strings of a search's tree, in English.

export default {
  title: 'The search tree',
  key: 'Boxes are Max, the player to move, who wants high values. Rounded ones are Min, the opponent.',
  alphabeta: 'Alpha-beta',
  setUp: 'The position',
  setUpHow: 'Play moves for both sides. A later position has a smaller tree.',
  undo: 'Take back a move',
  depth: 'Moves to look ahead',
  automatic: 'As many as fit',
  tooLarge: 'This tree cannot be drawn. Look fewer moves ahead, or choose another position.',
  restart: 'To the start',
  next: 'Next step',
  finish: 'To the end',
  'enter.max': 'Max is to move here, and will keep the highest value from below.',
  'enter.min': 'Min is to move here, and will keep the lowest value from below.',
  result: 'The game ends here. For Max it is worth {value}.',
  estimate: 'The search looks no further, and guesses {value}.',
  'pass.max': '{found} is passed up. Max’s highest so far is {value}.',
  'pass.min': '{found} is passed up. Min’s lowest so far is {value}.',
  'cut.max':
    'Max can get {value} or more here. Min has a way that is no worse higher up, so {n} {n|branch is|branches are} cut.',
  'cut.min':
    'Min can hold Max to {value} or less here. Max has a way that is no worse higher up, so {n} {n|branch is|branches are} cut.',
  end: 'Max plays {move}, which is worth {value}. The search looked at {n} positions.',
};
