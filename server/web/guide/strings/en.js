// The strings of the guided lessons, in English. A guess’s options are parted by " | ".

export default {
  // Choosing a lesson
  title: 'Lessons for a class',
  lead: 'Each takes 45 minutes. You need a projector, and a browser for each pupil or pair. One button, Next, leads you through it, with the questions to ask and their answers.',
  plan: 'Read the plan for the {n} minutes',
  minute: '{n} min',
  start: 'Start the lesson',
  'start.name': 'Name of the class',
  'start.here': 'Start “{lesson}”',
  'start.all': 'The three lessons',

  // Leading it
  progress: 'step {n} of {of} · minutes {from}–{to}',
  next: 'Next',
  back: 'Back',
  reveal: 'Show the answers',
  ask: 'Put it to the phones',
  done: 'Put it away',
  notes: 'For the teacher',
  leave: 'Leave the lesson',
  room: 'The class and the controls',
  leaveSure: 'Leave the lesson, and let everyone play freely?',
  hostOnly: 'Open the projector in the host’s browser to show this.',
  'own.question': 'A question of your own',
  'own.options': 'Its answers, with commas or semicolons between them',
  'own.count': 'Give from 2 to 9 answers, with commas between them.',
  learned: 'What we learned',
  best: 'The best guessers',
  'best.tied': 'And {n} more with the same score.',

  // On the phones
  'guess.choose': 'Choose one.',
  'guess.taken': 'Your answer is in. Wait for the others.',
  'guess.closed': 'The answers are on the big screen.',
  'guess.right': 'Right!',
  'guess.answer': 'The answer: {answer}.',
  'guess.count': '{n} of {of} {n|has|have} answered',
  'phone.in': 'You are in! Look for this name on the big screen:',
  'phone.watch': 'Eyes on the big screen.',
  'phone.score': 'Your right guesses: {n} of {of}.',

  // Steps that the lessons share
  join: 'Scan the code, or type the six letters.',
  'join.note':
    'Each pupil gets a nickname, which appears here. For latecomers, the code comes back whenever the class plays. Page Down or a clicker also presses Next.',
  round: 'One game each. Can you beat the machine?',
  'round.note':
    'Everyone plays the same machine, and each finished game teaches it. Go on when nearly all have finished. An unfinished game waits for the next time that they play.',
  free: 'Play as often as you like. Who can still beat it?',
  'free.note':
    'Point at the chart. Recent wins depends on how well the class plays, and True strength does not. If someone loses on purpose, the list of the class in the room shows who, and can undo it.',
  podium: 'Who beat the machine most often?',
  'podium.note':
    'Ask the winners for their trick. They were also its best teachers: each of their wins took bad balls away.',
  end: 'Tell your neighbour in one sentence: how did it learn?',
  'end.note':
    'Hear two or three sentences. The report has a part for you and a slip for each pupil. It may show first names, so open it once the projector is off.',

  // Sticks
  sticks: 'A machine that learns',
  'sticks.about':
    'The class teaches eight cups of balls to win at sticks, and then reads the winning strategy out of the cups. Start with this one.',
  'sticks.learned':
    'A machine can learn without being told how. It tries moves at random, makes those that won more likely, and those that lost less likely. This is reinforcement learning.',
  'sticks.rules': 'Here is the game. Would you rather go first or second?',
  'sticks.rules.note':
    'Play one game against the class with eight pencils. Do not give the answer yet: the first player can always win.',
  'sticks.belief': 'Can these cups learn to win, if nobody tells them how?',
  'sticks.belief.options': 'Yes | No | They can only be lucky',
  'sticks.belief.told': 'Remember your answer. We are about to find out.',
  'sticks.belief.note':
    'This is the whole machine: one cup for each number of sticks left. It draws a ball from that cup without looking, and takes as many sticks as the ball says.',
  'sticks.volunteer': 'One of you plays for the class. Which cup will the machine use first?',
  'sticks.volunteer.note':
    'Cup 8. A pupil has been drawn by lot, and their phone tells them. You can choose another in the menu. Go on once their game is on the screen.',
  'sticks.ball': 'Which ball will it draw from cup 8?',
  'sticks.ball.options': 'Ball 1 | Ball 2',
  'sticks.ball.told': 'Nobody could know. With two balls of each kind, it is like tossing a coin.',
  'sticks.ball.note':
    'Showing the answers draws the ball in the volunteer’s game. Ask those who were right how they knew.',
  'sticks.show': 'Which cup is next? At the end, watch the balls that it drew.',
  'sticks.show.note':
    'Press Draw a ball after each of the volunteer’s moves, until the game ends. If the machine wins, each drawn ball goes back with a twin. If it loses, they are taken away.',
  'sticks.changes': 'Which cups changed most? Why those?',
  'sticks.changes.note':
    'Only the cups that it used can change. Look at cup 2: taking both sticks always wins, so it learns the end of the game first. Cup 7 never changes, since the machine starts and never faces 7.',
  'sticks.loss': 'The machine has lost a game. What happens to the balls that it drew?',
  'sticks.loss.options': 'They go back | They go back with a twin | They are taken away',
  'sticks.loss.told':
    'So moves that lose become rarer, and moves that win become more likely. That is all of its learning.',
  'sticks.loss.note':
    'Ask whether a good move can be punished. It can, if a bad one followed it. Many games even that out.',
  'sticks.again': 'One more game each. Is it harder now?',
  'sticks.again.note':
    'Compare the wins with those of the first round. The pupils are learning too, so look at True strength as well.',
  'sticks.trainer': 'Now a perfect player trains it. Why does that help?',
  'sticks.trainer.note':
    'The computer plays 250 quick games. Wait until they end, and watch cup 8. The computer punishes every mistake, while a careless opponent rewards some. A machine is only as good as what it learns from.',
  'sticks.strategy': 'Read the cups. There are 8 sticks and you start. How many do you take?',
  'sticks.strategy.options': '1 | 2 | It makes no difference',
  'sticks.strategy.told': 'Leave 6, then 3, then none. Whatever the other takes, you make it up to three.',
  'sticks.strategy.note':
    'Have a pupil read out the commonest ball in cups 8, 5, 4, 2 and 1. In cups 6 and 3 no ball is good. If a cup is still wrong, go back one step to train it more.',
  'sticks.ten': 'Now there are 10 sticks and you start. How many do you take?',
  'sticks.ten.options': '1 | 2 | It makes no difference',
  'sticks.ten.told': 'Leave 9. The rule is always to leave a multiple of three.',
  'sticks.ten.note': 'Give pairs a minute. They have never played with 10 sticks, and many will still be right.',
  'sticks.limit': 'And what would the machine do with 10 sticks?',
  'sticks.limit.options': 'Take 1, as we would | Start a new cup and guess | Take 2, as with 8',
  'sticks.limit.told': 'It has no cup for 10, and knows nothing of multiples. It plays well without understanding.',
  'sticks.limit.note':
    'Come back to the first guess: did the cups learn? Then ask whether that makes them intelligent.',

  // Hexapawn
  hexapawn: 'Change a rule, race your machine',
  'hexapawn.about':
    'A machine learns Hexapawn from its defeats alone. Then each pupil changes a rule, gets a machine for the new game, and races it against the others.',
  'hexapawn.learned':
    'One way of learning fits any game, even one invented a minute ago. The machine learns from its mistakes, and the more positions a game has, the more games it needs.',
  'hexapawn.rules': 'Three pawns each. How can you win?',
  'hexapawn.rules.note':
    'Reach the far row, or leave the other player with no move. Pawns move as in chess. Show a step, a capture and a blocked pawn. The pupils move first.',
  'hexapawn.side': 'If nobody makes a mistake, who wins?',
  'hexapawn.side.options': 'The first player | The second player | It is a draw',
  'hexapawn.side.told': 'That is the machine’s side. But it does not know how yet, so beat it while you can.',
  'hexapawn.side.note': 'A draw is impossible, since whoever cannot move loses.',
  'hexapawn.show': 'One of you plays for the class. What do the arrows on a cup mean?',
  'hexapawn.show.note':
    'Each position has a cup, and each arrow is a move with one ball. A pupil has been drawn by lot; you can choose another in the menu. Press Draw a ball after each of their moves.',
  'hexapawn.changes': 'Some balls are gone. What was wrong with those moves?',
  'hexapawn.changes.note':
    'Pick one, and let a pupil show the reply that wins. Note that no cup has gained a ball: this machine is never rewarded.',
  'hexapawn.loss': 'After a defeat it gives up just one ball. Which should it be?',
  'hexapawn.loss.options': 'The first that it drew | The last that it drew | Any of them',
  'hexapawn.loss.told': 'The last move surely led to defeat. The earlier ones may have been good.',
  'hexapawn.loss.note': 'If that empties a cup, the position was already lost, so the ball before it goes too.',
  'hexapawn.teachers': 'Who taught this machine more?',
  'hexapawn.teachers.options': 'Those who beat it | Those who lost to it | Both alike',
  'hexapawn.teachers.told': 'It changes only when it loses. Each of your wins made the next one harder.',
  'hexapawn.teachers.note': 'True strength goes up in steps, and each step is a defeat. At 100% nobody can beat it.',
  'hexapawn.invent': 'Change a rule. Try your game. Then enter the race.',
  'hexapawn.invent.note':
    'The phones now show the rules as text. Each idea is one press, and quick pupils can type their own. Have neighbours try each other’s games. Each entry gets a new machine, on the side that can win.',
  'hexapawn.fastest': 'Each machine gets 60 games. Which will be strongest after them?',
  'hexapawn.fastest.options': 'Those with few cups | Those with many cups | It makes no difference',
  'hexapawn.fastest.told': 'Usually, at least: each cup must learn by itself. Let us see.',
  'hexapawn.fastest.note':
    'Next starts the race. Pupils must keep their page open, since each phone trains its own machine.',
  'hexapawn.race': 'The race is on! Whose machine learns fastest?',
  'hexapawn.race.note':
    'It takes about half a minute. Each machine plays its own game against a random player. Ask the first and the last what they changed. The sign ≈ marks a game too large to measure exactly.',
  'hexapawn.fair': 'Did the best machine win, or the easiest game?',
  'hexapawn.fair.note':
    'All the machines learn alike, so it is the game, and some luck. Compare the numbers of cups at the top and at the bottom. Then ask: how many would chess need?',
  'idea.capture': 'Capture straight ahead too',
  'idea.diagonal': 'Step diagonally too',
  'idea.stuck': 'Whoever is stuck wins',
  'idea.misere': 'Play to lose',
  'idea.wider': 'One more column',
  'workshop.how': 'Press an idea, or change the text yourself. You can try the game below.',
  'workshop.restart': 'Start again',
  'workshop.enter': 'Enter the race',
  'workshop.entered': 'Your machine is in the race.',
  'workshop.faulty': 'Mend the marked lines first.',
  'workshop.alone': 'The race needs a game for two players.',
  'workshop.same': 'That is still Hexapawn. Change a rule first.',
  'race.entered': '{n} of {of} {n|has|have} entered',
  'race.facts': '{cups} {cups|cup|cups} · {n}/{of}',
  'race.room': 'My Hexapawn',
  'race.training': 'Your machine is training. Keep this page open.',
  'race.play': 'Play your own machine',
  'race.absent': 'You have no machine in this race. Cheer for your neighbour’s.',
  'race.none': 'Nobody has entered. Go back two steps to let them.',

  // From cups to modern AI
  modern: 'From cups to modern AI',
  'modern.about':
    'The class’s own games of four in a row are taught to two machines side by side. Only one copes with a position that it has never met, and pupils see why.',
  'modern.learned':
    'Remembering is not enough when almost every situation is new. Modern AI learns small patterns that come back, adds them up, and may look ahead. That is generalising, and it can still be wrong.',
  'modern.rules': 'A bigger game. Will one cup for each position still work?',
  'modern.rules.note':
    'Recall the machine: a cup for each position, and a ball for each move. A win adds balls, and a loss takes them away. Take a show of hands.',
  'modern.count': 'About how many positions does this game have?',
  'modern.count.options': '4,500 | 4.5 million | 4,500 billion',
  'modern.count.told': 'At one cup a second, filling them would take over 140,000 years.',
  'modern.count.note': 'Sticks needed 8 cups. This machine makes a cup only when it first meets a position.',
  'modern.free': 'Keep playing, as well as you can. Is it getting any better?',
  'modern.free.note': 'Hardly. These games are the data for the rest of the lesson, so aim for 40 or more.',
  'modern.weak': 'So many games, so many cups. Why is it still weak?',
  'modern.weak.options': 'It has too few balls | It seldom meets a position twice | It forgets old games',
  'modern.weak.told': 'After a few moves it needs a new cup, and what one cup has learned helps no other.',
  'modern.weak.note':
    'Divide the cups by the games: each game made several new ones. Ask how the pupils cope with a board that they have never seen.',
  'modern.twins': 'A second machine is taught the same games. What is different?',
  'modern.twins.note':
    'The thinker starts empty, and nobody gives it advice. One piece of the board turns up in very many positions, so its cup is used again and again. Go on when it has thought every game over.',
  'modern.block': 'Red has three in a row. In which column must yellow play?',
  'modern.block.options': 'a | b | c | d | e | f | g',
  'modern.block.told': 'You knew the shape, though the board was new. Which machine sees it too?',
  'modern.block.note':
    'With the answers come both machines’ chances for each move. If the thinker misses it, it has had too few games: go back and play more.',
  'modern.win': 'Red can win in column g. What will the position cups do?',
  'modern.win.options': 'Play g | Copy a similar position | Draw any column by chance',
  'modern.win.told': 'A new cup has the same balls for every move. The cups do not know what “similar” means.',
  'modern.win.note':
    'The cups find the win one time in seven. The thinker finds this one by looking ahead: it tries each move before it chooses.',
  'modern.why': 'Look inside the thinker. Which squares made it choose that move?',
  'modern.why.note':
    'Looking ahead rules out the moves that lose at once, and patterns judge the rest. Press a pattern to light its squares; X is red and O is yellow. The numbers are weights, learned from the class’s games and its own practice. A neural network also learns weights, but finds its own patterns.',
  'modern.explore': 'Call out moves. How soon is the position new? Can you fool the thinker?',
  'modern.explore.note':
    'Play the class’s moves for both sides on the small board. It takes only a few to leave all of today’s games behind. A trap that needs several moves may fool the thinker too.',
  'modern.duel': 'The same games, two ways to learn. Who wins?',
  'modern.duel.note':
    'They play six games and learn nothing from them. Ask whether it is fair: they had the same data, but the thinker also computes far more.',
  'modern.chatbot': 'A chatbot answers a question that nobody has ever asked. How?',
  'modern.chatbot.options':
    'It has a cup for every question | It combines patterns that it has learned | A person types the answer',
  'modern.chatbot.told':
    'Like the thinker, it has weights learned from examples, but billions of them. And like the thinker, it can be sure and wrong.',
  'modern.chatbot.note': 'Ask what it would learn from bad examples, and how one could check its answers.',
  'twin.cups': 'Position cups',
  'twin.thinker': 'The thinker',
  'twin.cupsHow': 'One cup for each whole board. It remembers what happened in exactly that position.',
  'twin.thinkerHow':
    'One cup for each small piece of a board, such as four squares in a line. It adds up the pieces, looks ahead, and practises after each game.',
  'twin.facts': '{n} {n|game|games} · {cups} {cups|cup|cups} used',
  'twin.practising': 'The thinker is thinking your games over: {n} of {of}.',
  'twin.failed': 'The thinker could not be made. Reload the page to try again.',
  'twin.unmet': 'This position came up in none of your {of} games.',
  'twin.met': 'This position came up in {n} of your {of} games.',
  'twin.over': 'That game is over. Take a move back.',
  'twin.clear': 'Empty the board',
  'twin.first': 'plays red',
  'twin.second': 'plays yellow',
  'twin.duel': 'Play six games',

  // The report
  'report.open': 'Open the report',
  'report.hostOnly': 'Only the host can see the report.',
  'report.parts': 'What to print',
  'report.all': 'Everything',
  'report.class': 'The class',
  'report.pupils': 'Pupils’ slips',
  'report.print': 'Print',
  'report.guesses': 'What the class answered',
  'report.count': '{n} {n|pupil|pupils}',
  'report.silent': 'No answer',
  'report.record':
    'You played {games} {games|game|games}: {wins} won, {draws} drawn and {losses} lost. The machine learned from {lessons}.',
  'column.pupil': 'Pupil',
  'column.games': 'Games',
  'column.wins': 'Won',
  'column.draws': 'Drawn',
  'column.losses': 'Lost',
  'column.lessons': 'Lessons given',
  'column.right': 'Right guesses',
};
