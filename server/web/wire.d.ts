// The JSON protocol, for the type checker. docs/protocol.md explains it.
declare namespace Wire {
  type Score = [number, number];
  type Rating = { value: number; deviation: number; games: number };
  type Visitor = { id: number; name: string; rating: Rating | null };
  type Player = { kind: string; name: string; visitor: number | null; rating: Rating | null; away_ms: number | null };
  type Turn = { seat: number; legal: string[] };
  type Clock = { each_move: { limit_ms: number } } | { total: { start_ms: number; increment_ms: number } };
  type Terms = { seat?: number | null; clock?: Clock | null; rated?: boolean };
  type Seek = { id: string; from: Visitor; to: number | null; terms: Terms; rematch_of: number | null };
  type SeatId = { table: number; seat: number };
  type Seated = { seat: number; held: boolean; seek: string | null; table: Table };
  type ChatLine = { visitor: number; name: string; text: string; at_ms: number };
  type Standing = { kind: string; name: string; visitor: number | null; rating: Rating };
  type Welcome = { visitor: number; name: string; token: string };
  type Presence = { visitor_count: number; visitors: Visitor[]; table_count: number; tables: Table[]; seeks: Seek[] };
  type Listing = { name: string; game: string; rule: string; lessons: number; visitors: number; seeks: number };
  type Room = { name: string; game: string; rule: string; round: number; settings: Record<string, string> };

  interface Table {
    id: number;
    version: number;
    players: Player[];
    moves: string[];
    position: string;
    score: Score;
    turn: Turn | null;
    left_ms: (number | null)[];
    rated: boolean;
    no_lesson: string | null;
    offer: { kind: string; seat: number } | null;
  }

  interface Moved {
    table: number;
    version: number;
    seat: number;
    move: string;
    position: string;
    score: Score;
    turn: Turn | null;
    left_ms: (number | null)[];
    drawn: Drawn | null;
  }

  interface Game {
    id: number;
    number: number;
    players: string[];
    visitors: (number | null)[];
    moves: string[];
    movers: number[];
    position: string;
    score: Score;
    winner: number | null;
    ending: string;
    lesson: number | null;
    no_lesson: string | null;
  }

  type Replay = { record: Game; positions: string[]; scores: Score[] };
  type Cup = { position: string; balls: { move: string; count: number }[] };
  type Drawn = { cup: Cup; ball: string };
  type CupChange = { cup: Cup; ball: string; added: number; refilled: boolean; halved: boolean };
  type Lesson = { number: number; table: number; changes: CupChange[]; machine: Machine };
  type Strength = { lesson: number; value: number; exact: boolean };
  type Milestone = { games: number; wins: number; draws: number; losses: number; strength: Strength | null };
  type Trainer = { visitor: number; name: string; lessons: number };
  type Choice = { move: string; share: number; balls: number };
  type BestResult = { pegs: number; moves: number; record: Game };

  interface Advice {
    table: number;
    version: number;
    verdict: string;
    hint: string | null;
    proof: string | null;
    weights: number[];
    back_to: number | null;
    never_winnable: boolean;
  }

  type Machine = Milestone & { rule: string; cup_count: number; full: boolean };

  interface Snapshot {
    room: Room;
    name: string;
    host: boolean;
    machine: Machine;
    seats: Seated[];
    running_match: number | null;
    tables: Table[];
    featured: number | null;
    missed: Game[];
    chat: ChatLine[];
    presence: Presence | null;
  }

  type Elo = { value: number; low: number; high: number };

  interface Entrant {
    number: number;
    name: string;
    total: number[];
    against: number[][];
    forfeits: number;
    replaced_moves: number;
    elo: Elo | null;
  }

  interface Tournament {
    id: number;
    state: string;
    rules: { format: string; games_each: number; move_ms: number; on_fault: string };
    games_finished: number;
    games_planned: number;
    distinct_games: number;
    entrants: Entrant[];
  }

  /** A reply has one of these fields. Which one follows from the request. */
  interface Reply {
    welcome: Welcome;
    rooms: { rooms: Listing[]; next: string | null };
    room_created: { room: Room; host_key: string };
    leaderboard: { standings: Standing[] };
    snapshot: Snapshot;
    seated?: Seated;
    waiting?: Seek;
    ended?: { table: number };
    match_started: { id: number; running: boolean };
    games: { games: Game[]; next: number | null };
    game: Game;
    machine: { machine: Machine; cups: Cup[] };
    history: { milestones: Milestone[]; trainers: Trainer[] };
    choices: { choices: Choice[] };
    advice: Advice;
    best_results: { results: BestResult[] };
    replay: Replay;
    tournament: Tournament;
    join_code: { code: string };
    archived: { archive: string };
    csv: { text: string; next: number | null };
  }

  /** An event has one of these fields. */
  interface Event {
    snapshot?: Snapshot;
    seated?: Seated;
    seat_taken?: SeatId;
    table?: Table;
    moved?: Moved;
    finished?: { record: Game; lesson: Lesson | null };
    learned?: Lesson;
    rated?: { table: number; changes: { before: Rating; after: Rating }[] };
    match_ended?: { id: number };
    challenged?: Seek;
    seek_closed?: { seek: string; declined: boolean };
    featured?: Table;
    chat?: ChatLine;
    presence?: Presence;
    room?: Room;
    rooms?: Reply['rooms'];
    machine_changed?: Machine;
    tournament?: Tournament;
  }

  interface Message {
    reply?: { id: number; body: Reply };
    error?: { id: number | null; code: string; message: string };
    event?: Event;
  }
}
