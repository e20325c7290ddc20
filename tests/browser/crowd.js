// Pupils without a screen: WebSockets in one page, which send what a phone would.

/** Gives a function that has them all do one of the things in `gather`, and waits until they have. */
export async function crowd(school, room, size) {
  const page = await school.open('/me');
  await page.evaluate(gather, [room, size]);
  return (deed, ...values) => page.evaluate(([deed, values]) => window.everyone(deed, values), [deed, values]);
}

async function gather([room, size]) {
  let keys = 0;
  const key = () => `${++keys}`;

  async function connect(token) {
    const socket = new WebSocket(location.origin.replace(/^http/, 'ws'), 'cupmachine.v1.json');
    const awaited = new Map();
    const self = { hear() {} };
    socket.onmessage = ({ data }) => {
      const { reply, error, event } = JSON.parse(data);
      if (reply) awaited.get(reply.id).resolve(reply.body);
      if (error) awaited.get(error.id).reject(new Error(error.message));
      if (event) self.hear(event);
    };
    self.ask = (request) =>
      new Promise((resolve, reject) => {
        awaited.set(++keys, { resolve, reject });
        socket.send(JSON.stringify({ id: keys, request }));
      });
    await new Promise((resolve) => (socket.onopen = resolve));
    self.token = (await self.ask({ hello: { token } })).welcome.token;
    return self;
  }

  const follow = { topics: ['guide'] };
  const deeds = {
    /** The pupils choose the options in turn. */
    async answer(pupil, number) {
      const { asking, guesses } = (await pupil.ask({ follow })).snapshot.class;
      const { options } = guesses.find(({ question }) => question === asking);
      await pupil.ask({ answer_guess: { question: asking, option: number % options.length } });
    },
    play: (pupil, number) =>
      new Promise((resolve, reject) => {
        let [seat, played] = [null, 0];
        const early = [];
        const move = (table, { turn, version }) => {
          if (turn?.seat !== seat || version < played) return;
          played = version + 1;
          const move = turn.legal[(number * 7 + version * (1 + (number % 5))) % turn.legal.length];
          pupil.ask({ move: { table, version, move } }).catch(reject);
        };
        pupil.hear = (event) => {
          if (seat === null) early.push(event);
          else if (event.moved) move(event.moved.table, event.moved);
          else if (event.finished) resolve();
        };
        pupil.ask({ sit: { key: key(), opponent: 'machine' } }).then(({ seated }) => {
          seat = seated.seat;
          move(seated.table.id, seated.table);
          early.forEach(pupil.hear);
        }, reject);
      }),
    async invent(pupil, number, games) {
      const game = games[number % games.length];
      const order = { key: key(), name: 'mine', game, unlisted: true, settings: { machine_seat: 'alternate' } };
      pupil.made = (await pupil.ask({ create_room: order })).room_created;
      await pupil.ask({ hand_in: { text: pupil.made.room.name } });
    },
    async race({ token, made }, number, games) {
      const trainer = await connect(token);
      await trainer.ask({ enter: { room: made.room.name, host_key: made.host_key } });
      await trainer.ask({ start_match: { key: key(), players: ['machine', 'random'], games, swap: true } });
    },
  };

  const pupils = await Promise.all(Array.from({ length: size }, () => connect()));
  await Promise.all(pupils.map((pupil) => pupil.ask({ enter: { room, follow } })));
  window.everyone = (deed, values) => Promise.all(pupils.map((pupil, number) => deeds[deed](pupil, number, ...values)));
}
