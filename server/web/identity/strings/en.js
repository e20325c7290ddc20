// The strings of the identity page in English.

export default {
  youAre: 'You are {name}',
  toGames: 'Your games',
  carry: 'Keep it, or take it to another device',
  why: 'Only this browser knows your games, your ratings and the rooms that you host, and it may forget them after a week away. Your link brings them back, on any device.',
  secret: 'Whoever has this link is you on cupmachine. Show it to nobody.',
  show: 'Show my link and QR code',
  file: 'Save it in a file',
  link: 'Your secret link',
  switchSure: 'This link makes you another player on this device. Go on only if the link is your own.',
  switch: 'It is mine',
  back: 'Go back to who you were on this device',
};
