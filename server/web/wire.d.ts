// Generated from the wire's schema by `npm run wire-types`. Do not edit.
declare namespace Wire {
  type Frame = ClientMessage | ServerMessage;
  type Request =
    | { ping: {} }
    | { hello: { name?: string | null; token?: string | null } }
    | { rename: { name: string } }
    | { forget: {} }
    | { list_rooms: { after?: string | null; limit?: number | null; live?: boolean } }
    | { create_room: NewRoom }
    | { leaderboard: { game: string; limit?: number | null; offset?: number | null } }
    | { enter: Enter }
    | { leave: {} }
    | { follow: Follow }
    | { configure: { setting: string; value: string } }
    | { sit: { guest?: string; key: string; opponent: string; terms?: Terms } }
    | { challenge: { key: string; terms?: Terms; visitor?: number | null } }
    | { accept: { key: string; rated?: boolean; seek: string } }
    | { decline: { seek: string } }
    | { rematch: { key: string; table: number } }
    | { resume: { seat: number; table: number; take_over?: boolean } }
    | { move: { comment?: Comment; move: string; table: number; version: number } }
    | { resign: { table: number } }
    | { offer: { kind: string; table: number; version: number } }
    | { refuse_offer: { table: number } }
    | { start_match: NewMatch & { teach?: boolean } }
    | { say: { text: string } }
    | { list_tables: { after?: number | null; limit?: number | null } }
    | { list_games: { after?: number | null; before?: number | null; limit?: number | null; mine?: boolean } }
    | { get_game: { id: number } }
    | { get_machine: { lesson?: number; limit?: number | null; offset?: number | null; room?: string } }
    | { coach: { hint?: boolean; table: number; version: number } }
    | { take_back_to: { moves: number; table: number; version: number } }
    | { best_results: { limit?: number | null } }
    | { get_past_machine: { lesson: number; limit?: number | null; offset?: number | null } }
    | { get_choices: { lesson?: number | null; moves?: string[]; position: string } }
    | { get_history: { all_trainers?: boolean } }
    | { export_machine: { lesson: number; offset?: number | null } }
    | { upload_machine: { offset: number; text: string } }
    | { reopen: { key: string; table: number } }
    | { host: HostAction }
    | { stop_match: {} }
    | { recover_host_key: { operator_key: string; room: string } }
    | { get_replay: { id: number } }
    | { get_join_code: { room: string } }
    | { create_tournament: NewTournament & { pace_ms?: number } }
    | { join_tournament: { id?: number | null } }
    | { leave_tournament: { id: number } }
    | { start_tournament: { champion?: number | null; id: number } }
    | { cancel_tournament: { id: number } }
    | { get_tournament: { id?: number | null } }
    | { list_tournaments: { before?: number | null; limit?: number | null } }
    | {
        list_tournament_games: {
          after?: number | null;
          /**
           * @minItems 2
           * @maxItems 2
           */
          between?: [number, number];
          id: number;
          limit?: number | null;
        };
      }
    | { export_tournament: { after?: number | null; games?: boolean; id: number } }
    | { describe_game: GameQuestion }
    | { get_insight: { lesson: number } }
    | { get_live_game: { table: number } }
    | { get_series: { id?: number | null } }
    | { review: { first?: number | null; played: Played } }
    | { analyse: { played: Played } }
    | { get_league: { game?: string | null } }
    | { abort: { table: number } }
    | { say_at_table: { table: number; text: string } }
    | { get_invitation: { room: string; seek: string } }
    | { get_agenda: {} }
    | { get_qr_code: { text: string } }
    | { read_records: { first?: number | null; game?: string | null } }
    | { answer_guess: { option: number; question: string } }
    | { give_first_name: { name: string } }
    | { hand_in: { text: string } };
  type TimeControl = { each_move: { limit_ms: number } } | { total: { increment_ms: number; start_ms: number } };
  type HostAction =
    | { next_round: { round?: number } }
    | { step: {} }
    | { reset: {} }
    | { rewind: { lesson: number } }
    | { undo_visitor: { visitor: number } }
    | { remove_visitor: { visitor: number } }
    | { readmit_visitor: { visitor: number } }
    | { copy: { key: string; name: string; rule?: string } }
    | { delete: {} }
    | { export_lessons: { after?: number | null } }
    | { guide: { lesson?: string | null; step: number } }
    | { ask_guess: { options: string[]; question: string } }
    | { close_guess: { question: string; right?: number | null } }
    | { spotlight: { visitor?: number | null } }
    | { countdown: { seconds: number } }
    | { show: { scene?: string | null } };
  type CupKind = 'positions' | 'patterns' | 'unknown';

  interface ClientMessage {
    id: number;
    request: Request;
  }
  interface NewRoom {
    from_upload?: boolean;
    game: string;
    key: string;
    name: string;
    rule?: string | null;
    settings?: { [k: string]: string };
    unlisted?: boolean;
  }
  interface Enter {
    follow?: Follow;
    host_key?: string | null;
    resume_match?: number | null;
    resume_seats?: SeatId[];
    room: string;
  }
  interface Follow {
    table?: number | null;
    topics?: string[];
  }
  interface SeatId {
    seat: number;
    table: number;
  }
  interface Terms {
    clock?: TimeControl | null;
    rated?: boolean;
    seat?: number | null;
  }
  interface Comment {
    depth?: number | null;
    line?: string[];
    nodes?: number | null;
    remark?: string | null;
    value?: number | null;
  }
  interface NewMatch {
    games: number;
    key: string;
    pace_ms?: number;
    players: string[];
    rated?: boolean;
    swap?: boolean;
  }
  interface NewTournament {
    first_move_ms?: number | null;
    format?: string | null;
    games_each?: number | null;
    key: string;
    move_ms?: number | null;
    on_fault?: string | null;
    opening?: number | null;
    players?: string[];
    seed?: number | null;
    wait_ms?: number | null;
  }
  interface GameQuestion {
    cups?: string | null;
    game?: string;
    moves?: string[];
    plies?: boolean;
    room?: string | null;
    solve?: boolean;
    start?: string | null;
    text?: string | null;
    tree?: string | null;
  }
  interface Played {
    game: string;
    moves: string[];
    start?: string | null;
  }
  interface ServerMessage {
    reply?: { body: Reply; id: number; ignored?: string[] };
    error?: {
      code: string;
      id: number | null;
      ignored?: string[];
      message: string;
      reason?: string;
      values?: { [k: string]: string };
    };
    event?: Event;
  }
  interface Reply {
    done: {};
    welcome: Welcome & { public_url?: string };
    rooms: { machines?: RoomLevel[]; next: string | null; rooms: RoomListing[] };
    room_created: { host_key: string; room: RoomInfo };
    leaderboard: { game: string; machines?: RoomLevel[]; next: number | null; standings: Standing[] };
    snapshot: Snapshot & { class?: Class; cup_kind?: CupKind; notes?: TableNote[]; own?: Own };
    room: RoomInfo;
    seated: Seated & { notes?: TableNote[] };
    waiting: Seek;
    ended: { table: number };
    match_started: MatchStarted;
    tables: { next: number | null; tables: Table[] };
    games: { games: Record[]; next: number | null };
    game: Record & { summary?: Summary };
    machine: {
      cup_kind?: CupKind;
      cups: Cup[];
      level?: Level;
      machine: MachineSummary;
      next: number | null;
      unpractised?: number;
    };
    advice: Advice;
    best_results: { results: BestResult[] };
    choices: { choices: Choice[]; reasons?: Reasons[] };
    history: { levels?: Level[]; milestones: Milestone[]; own_lessons?: number; trainers: Trainer[] };
    machine_file: { next: number | null; text: string };
    archived: { archive: string; machine: MachineSummary };
    csv: { next: number | null; text: string };
    replay: {
      annotations?: Annotation[];
      effects_by_move?: MoveEffect[][];
      positions: string[];
      record: Record;
      scores: [number, number][];
      summary?: Summary;
    };
    join_code: { code: string };
    tournament: Tournament;
    tournaments: { next: number | null; tournaments: TournamentListing[] };
    tournament_games: { games: TournamentGame[]; next: number | null };
    game_description: GameDescription;
    insight: { insight: Insight | null; lesson: number };
    live_game: LiveGame;
    series: Series;
    review: { annotations: Annotation[]; next: number | null; withheld: number };
    analysis: { moves: MoveValue[] };
    league: League;
    invitation: Invitation;
    agenda: Agenda;
    qr_code: { rows: string[] };
    records: { next: number | null; problems: string[]; records: ReadRecord[] };
  }
  interface Welcome {
    first_visit: boolean;
    name: string;
    token: string;
    visitor: number;
  }
  interface RoomLevel {
    level: Level;
    room: string;
  }
  interface Level {
    lesson: number;
    rating: number | null;
    record: TestResult[];
    rungs: number;
    words: string;
  }
  interface TestResult {
    against: string;
    draws: number;
    losses: number;
    wins: number;
  }
  interface RoomListing {
    game: string;
    lessons: number;
    name: string;
    rule: string;
    seeks: number;
    tables: number;
    visitors: number;
  }
  interface RoomInfo {
    game: string;
    name: string;
    round: number;
    rule: string;
    settings: { [k: string]: string };
    unlisted: boolean;
  }
  interface Standing {
    kind: string;
    name: string;
    rating: Rating;
    visitor: number | null;
  }
  interface Rating {
    deviation: number;
    games: number;
    value: number;
  }
  interface Snapshot {
    chat: ChatLine[];
    featured: number | null;
    games_finished: number;
    host: boolean;
    machine: MachineSummary;
    missed: Record[];
    name: string;
    presence: Presence | null;
    room: RoomInfo;
    running_match: number | null;
    seats: Seated[];
    tables: Table[];
  }
  interface ChatLine {
    at_ms: number;
    name: string;
    text: string;
    visitor: number;
  }
  interface MachineSummary {
    cup_count: number;
    draws: number;
    full: boolean;
    games: number;
    inherited: number;
    losses: number;
    max_cups: number;
    rule: string;
    seats: SeatStrength[];
    self_play: number;
    strength: Strength | null;
    wins: number;
  }
  interface SeatStrength {
    can_win: boolean;
    seat: number;
    win_chance: number;
  }
  interface Strength {
    exact: boolean;
    lesson: number;
    scores: Score[];
    value: number;
  }
  interface Score {
    against: string;
    score: number;
  }
  interface Record {
    assisted: boolean;
    ending: string;
    finished_at_ms: number;
    game: string;
    id: number;
    left: number[] | null;
    lesson: number | null;
    match_id: number | null;
    movers: number[];
    moves: string[];
    no_lesson: string | null;
    number: number;
    players: string[];
    position: string;
    rated: boolean;
    /**
     * @minItems 2
     * @maxItems 2
     */
    score: [number, number];
    visitors: (number | null)[];
    winner: number | null;
  }
  interface Presence {
    seeks: Seek[];
    table_count: number;
    tables: Table[];
    visitor_count: number;
    visitors: Visitor[];
  }
  interface Seek {
    from: Visitor;
    id: string;
    rematch_of: number | null;
    terms: Terms;
    to: number | null;
  }
  interface Visitor {
    id: number;
    name: string;
    rating: Rating | null;
  }
  interface Table {
    assisted: boolean;
    clock: TimeControl | null;
    exhibition: boolean;
    id: number;
    /**
     * @minItems 2
     * @maxItems 2
     */
    left_ms: [number | null, number | null];
    match_id: number | null;
    moves: string[];
    no_lesson: string | null;
    offer: Offer | null;
    players: Player[];
    position: string;
    rated: boolean;
    /**
     * @minItems 2
     * @maxItems 2
     */
    score: [number, number];
    turn: Turn | null;
    version: number;
  }
  interface Offer {
    kind: string;
    seat: number;
  }
  interface Player {
    away_ms: number | null;
    kind: string;
    name: string;
    rating: Rating | null;
    visitor: number | null;
  }
  interface Turn {
    legal: string[];
    seat: number;
  }
  interface Seated {
    held: boolean;
    seat: number;
    seek: string | null;
    table: Table;
  }
  interface Class {
    asking: string | null;
    countdown_ms: number | null;
    guesses: Guess[];
    guide: GuideStep | null;
    me: Pupil | null;
    pupils: Pupil[];
    round_began_at: number;
    scene: string | null;
    spotlight: number | null;
  }
  interface Guess {
    open: boolean;
    options: string[];
    question: string;
    right: number | null;
    tally: number[];
  }
  interface GuideStep {
    lesson: string;
    step: number;
  }
  interface Pupil {
    answers: { [k: string]: number };
    draws: number;
    first_name: string | null;
    handed_in: string | null;
    losses: number;
    name: string;
    playing: boolean;
    present: boolean;
    removed: boolean;
    result: string | null;
    suspect: boolean;
    thrown: number;
    visitor: number;
    wins: number;
  }
  interface TableNote {
    clock_stopped: boolean;
    one_screen: boolean;
    refused: Offer | null;
    table: number;
    waiting: boolean;
    wanted_rated: number | null;
  }
  interface Own {
    chats: TableChat[];
    grace_ms: number;
    last: LastGame | null;
    offers: Invitation[];
    seats: SeatId[];
  }
  interface TableChat {
    lines: ChatLine[];
    table: number;
  }
  interface LastGame {
    record: Record;
    summary: Summary;
  }
  interface Summary {
    clock: TimeControl | null;
    /**
     * @minItems 2
     * @maxItems 2
     */
    left_ms: [number | null, number | null];
    one_screen: boolean;
    ratings: RatingChange[];
  }
  interface RatingChange {
    after: Rating;
    before: Rating;
  }
  interface Invitation {
    declined: boolean;
    from: Visitor;
    game: string;
    id: string;
    kind: string;
    lapses_at_ms: number | null;
    rematch_of: number | null;
    room: string;
    table: number | null;
    terms: Terms;
    to: Visitor | null;
  }
  interface MatchStarted {
    id: number;
    running: boolean;
  }
  interface Cup {
    balls: Balls[];
    position: string;
  }
  interface Balls {
    count: number;
    move: string;
  }
  interface Advice {
    back_to: number | null;
    hint: string | null;
    never_winnable: boolean;
    proof: string | null;
    table: number;
    verdict: string;
    version: number;
    weights: number[];
  }
  interface BestResult {
    moves: number;
    pegs: number;
    record: Record;
  }
  interface Choice {
    balls: number;
    move: string;
    patterns: Weight[];
    share: number;
    value: number | null;
  }
  interface Weight {
    pattern: string;
    points: number;
  }
  interface Reasons {
    cells: string[][];
    line: string[];
    position: string;
    proven: boolean;
  }
  interface Milestone {
    draws: number;
    games: number;
    losses: number;
    strength: Strength | null;
    wins: number;
  }
  interface Trainer {
    lessons: number;
    name: string;
    visitor: number;
  }
  interface Annotation {
    better: MoveValue | null;
    depth: number;
    exact: boolean;
    line: string[];
    mark: string | null;
    movers: number[];
    nodes: number;
    ply: number;
    remark: string | null;
    seat: number | null;
    value: number | null;
  }
  interface MoveValue {
    exact: boolean;
    line: string[];
    move: string;
    movers: number[];
    value: number | null;
  }
  interface MoveEffect {
    count: number | null;
    kind: string;
  }
  interface Tournament {
    distinct_games: number;
    entrants: Entrant[];
    games_finished: number;
    games_planned: number;
    id: number;
    rules: TournamentRules;
    state: string;
  }
  interface Entrant {
    against: [number, number, number][];
    elo: Elo | null;
    forfeits: number;
    kind: string;
    name: string;
    number: number;
    rank: number;
    replaced_moves: number;
    /**
     * @minItems 3
     * @maxItems 3
     */
    total: [number, number, number];
    visitor: number | null;
  }
  interface Elo {
    high: number;
    low: number;
    value: number;
  }
  interface TournamentRules {
    first_move_ms: number;
    format: string;
    games_each: number;
    move_ms: number;
    on_fault: string;
    opening: number;
    seed: number | null;
    wait_ms: number;
  }
  interface TournamentListing {
    entrants: number;
    id: number;
    rules: TournamentRules;
    state: string;
  }
  interface TournamentGame {
    /**
     * @minItems 2
     * @maxItems 2
     */
    entrants: [number, number];
    faults: Fault[];
    opening: number;
    pair: number;
    record: Record;
  }
  interface Fault {
    kind: string;
    ply: number;
    seat: number;
  }
  interface GameDescription {
    cups: PlannedCup[];
    game: GameFacts | null;
    plies: Ply[];
    problems: Problem[];
    state: GameState | null;
    tree: TreeNode[];
  }
  interface PlannedCup {
    cup: Cup;
    seat: number;
    turn: number;
  }
  interface GameFacts {
    board: BoardFacts | null;
    graph: GraphFacts | null;
    has_points: boolean;
    machine_seat: string;
    rule: string;
    rules: string;
    seats: number;
    spec: string;
    title: string;
  }
  interface BoardFacts {
    /**
     * @minItems 2
     * @maxItems 2
     */
    clears: [[number, number][], [number, number][]];
    falls: boolean;
    look: string;
    source: string;
    travelling: string[];
    triangular: boolean;
  }
  interface GraphFacts {
    arrows: number[][];
    misere: boolean;
    names_targets: boolean;
    vertices: string[];
  }
  interface Ply {
    before: string;
    effects: MoveEffect[];
    /**
     * @minItems 2
     * @maxItems 2
     */
    score_before: [number, number];
    seat: number;
  }
  interface Problem {
    line: number | null;
    message: string;
    reason: string | null;
    values: { [k: string]: string };
  }
  interface GameState {
    best: string[];
    deciding: string[];
    effects: MoveEffect[];
    legal: string[];
    position: string;
    /**
     * @minItems 2
     * @maxItems 2
     */
    score: [number, number];
    seat: number;
    value: number | null;
    winner: number | null;
  }
  interface TreeNode {
    is_estimate: boolean;
    maximises: boolean;
    move: string | null;
    parent: number | null;
    position: string;
    value: number | null;
  }
  interface Insight {
    after: Opinion;
    before: Opinion;
    moves_before: number;
    position: string;
    preferred: Opinion;
    seat: number;
  }
  interface Opinion {
    move: string;
    proven: boolean;
    share: number;
    value: number | null;
  }
  interface LiveGame {
    annotations: Annotation[];
    plies: Ply[];
    table: Table;
  }
  interface Series {
    /**
     * @minItems 2
     * @maxItems 2
     */
    ci95: [number, number];
    draws: number;
    games: number | null;
    id: number | null;
    pace_ms: number;
    players: string[];
    recent: SeriesGame[];
    running: boolean;
    score: number;
    /**
     * @minItems 2
     * @maxItems 2
     */
    wins: [number, number];
  }
  interface SeriesGame {
    id: number;
    winner: number | null;
  }
  interface League {
    budget_ms: number;
    entrants: Entrant[];
    games_finished: number;
    games_planned: number;
    lessons: number[];
  }
  interface Agenda {
    games: GameInProgress[];
    offers: Invitation[];
  }
  interface GameInProgress {
    away_ms: number | null;
    clock: TimeControl | null;
    game: string;
    left_ms: number | null;
    moves: number;
    opponent: string | null;
    rated: boolean;
    room: string;
    seat: number;
    table: number;
    waiting: boolean;
    your_turn: boolean;
  }
  interface ReadRecord {
    ending: string | null;
    json: string;
    pgn: string;
    played: Played;
    players: (string | null)[];
    transcript: string;
    winner: number | null;
  }
  interface Event {
    snapshot?: Snapshot & { class?: Class; cup_kind?: CupKind; notes?: TableNote[]; own?: Own };
    seated?: Seated & { notes?: TableNote[] };
    seat_taken?: SeatId;
    table?: Table & { notes?: TableNote[] };
    moved?: Moved & { effects?: MoveEffect[]; notes?: TableNote[] };
    finished?: { lesson: Lesson | null; record: Record; summary?: Summary };
    learned?: Lesson;
    rated?: { changes: RatingChange[]; table: number };
    match_ended?: { games: number; id: number };
    challenged?: Seek;
    seek_closed?: { declined: boolean; seek: string };
    featured?: Table;
    chat?: ChatLine;
    presence?: Presence;
    room?: RoomInfo;
    rooms?: { machines?: RoomLevel[]; next: string | null; rooms: RoomListing[] };
    machine_changed?: MachineSummary;
    tournament?: Tournament;
    move_replaced?: { fault: string; seat: number; table: number; version: number };
    progress?: { done: number; request: number; total: number };
    annotated?: { annotation: Annotation; table: number };
    series?: Series;
    own?: Own;
    class?: Class;
  }
  interface Moved {
    drawn: BallDrawn | null;
    /**
     * @minItems 2
     * @maxItems 2
     */
    left_ms: [number | null, number | null];
    move: string;
    narration: string;
    position: string;
    /**
     * @minItems 2
     * @maxItems 2
     */
    score: [number, number];
    seat: number;
    table: number;
    thought: Thought | null;
    turn: Turn | null;
    version: number;
  }
  interface BallDrawn {
    ball: string;
    cup: Cup;
  }
  interface Thought {
    depth: number;
    line: string[];
    nodes: number;
    value: number | null;
  }
  interface Lesson {
    changes: CupChange[];
    machine: MachineSummary;
    number: number;
    stand_in: string[];
    table: number;
  }
  interface CupChange {
    added: number;
    ball: string;
    cup: Cup;
    halved: boolean;
    refilled: boolean;
  }
}
