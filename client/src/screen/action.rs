//! Everything that a key, a click or a line of a menu can do.

use cupmachine_engine::agents::Limits;
use cupmachine_engine::{Playthrough, Turn};
use cupmachine_protocol::{Record, Reply, Request, SeatId, Seek, TableId, Terms, player};

use super::app::{App, Effect, Page};
use super::input::{Field, Typing};
use super::lobby::Tab;
use super::menus::{Choice, Menu, Sheet};
use super::reviewer::Reviewer;
use super::{Channel, follow};
use crate::coach::Ask;
use crate::narration::parse_clock;
use crate::options::Opponent;
use crate::review::{Critic, Review};
use crate::room::{MachineMove, Watching};
use crate::text::Target;
use crate::{RoomLink, Update, new_key};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Quit,
    /// Closes whatever is on top.
    Close,
    Help,
    Cups,
    /// Shows what the game that has just ended taught the machine.
    Insight,
    Why(MachineMove),
    Show(Page),
    Tab(Tab),
    Menu(Choice),
    Type(Field),
    Terms(Terms),
    Enter(String),
    Play(Opponent),
    /// Takes up a seek or a challenge, on its terms.
    Accept(Box<Seek>),
    Decline(String),
    Resume(SeatId),
    /// Plays the last opponent again.
    Again,
    Watch(Channel),
    JoinTournament(u64),
    Standings,
    Withdraw,
    /// Plays the machine while the visitor's seek stays open.
    Meanwhile,
    /// Waits on an offer that the visitor made earlier.
    Await(Box<Seek>),
    Review(Box<Record>),
    /// Goes to the position after so many moves of a review.
    Step(usize),
    Point(Target),
    Hint,
    Coach(Ask),
    Send(Request),
    /// Gives up the game in progress, and then does this.
    Resign(Option<Box<Action>>),
    /// The same, with no result.
    Abort(Option<Box<Action>>),
}

impl Action {
    fn needs_the_server(&self) -> bool {
        use Action::*;
        self.leaves_the_game()
            || matches!(
                self,
                Withdraw
                    | Decline(_)
                    | Point(_)
                    | Coach(_)
                    | Send(_)
                    | Resign(_)
                    | Abort(_)
                    | Why(_)
            )
    }

    fn leaves_the_game(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Enter(_)
                | Play(_)
                | Accept(_)
                | Resume(_)
                | Again
                | Watch(_)
                | JoinTournament(_)
                | Meanwhile
                | Await(_)
        )
    }
}

impl App {
    pub fn perform(&mut self, action: Action) {
        self.menu = None;
        if action.needs_the_server() && !self.is_online() {
            return;
        }
        if action.leaves_the_game() && !self.leave_for(&action) {
            return;
        }
        match action {
            Action::Quit => self.is_done = true,
            Action::Close => (self.sheet, self.typing) = (None, None),
            Action::Help => self.sheet = Some(Sheet::help(&self.room.narrator().game)),
            Action::Cups => self.open_cups(),
            Action::Insight => self.sheet = Some(Sheet::insight(&self.room)),
            Action::Why(asked) => {
                self.effects.push(Effect::Send(asked.request()));
                self.visit.why = Some(asked);
            }
            Action::Show(page) => self.show(page),
            Action::Tab(tab) => self.open_tab(tab),
            Action::Menu(choice) => self.menu = Some(Menu::of(choice, self)),
            Action::Type(field) => self.typing = Some(Typing { field, text: String::new() }),
            Action::Terms(terms) => self.terms = terms,
            Action::Enter(room) => self.effects.push(Effect::Enter(room)),
            Action::Play(opponent) => self.play(&opponent),
            Action::Accept(seek) => {
                self.room.take_challenge(&seek.id);
                self.ask(Request::Accept {
                    key: new_key(),
                    seek: seek.id,
                    rated: seek.terms.rated,
                });
            }
            Action::Decline(seek) => {
                self.room.take_challenge(&seek);
                self.send(Request::Decline { seek });
            }
            Action::Resume(seat) => self.ask(Request::resume(seat, true)),
            Action::Again => self.play_again(),
            Action::Watch(channel) => {
                self.room.leave_table();
                self.set_channel(Some(channel));
                self.page = Page::Table;
            }
            Action::JoinTournament(id) => {
                self.set_channel(None);
                self.join_tournament(id);
            }
            Action::Standings => self.show_standings(),
            Action::Withdraw => {
                self.withdraw();
                self.show(if self.room.table().is_some() { Page::Table } else { Page::Lobby });
            }
            Action::Meanwhile => {
                self.room.shelve_seek();
                self.play(&Opponent::Any);
            }
            Action::Await(seek) => {
                self.room.leave_table();
                self.visit.invites = true;
                self.update(Update::Answer(0, Ok(Reply::Waiting(*seek))));
            }
            Action::Review(record) => self.review(&record),
            Action::Step(_) => {}
            Action::Point(target) => self.point_at(target),
            Action::Hint => self.ask_for_hint(),
            Action::Coach(ask) => self.ask_coach(ask),
            Action::Send(request) => self.send(request),
            Action::Resign(then) => self.give_up(|table| Request::Resign { table }, then),
            Action::Abort(then) => self.give_up(|table| Request::Abort { table }, then),
        }
    }

    /// Acts on a typed line. False if it should stay, to be corrected.
    pub fn submit(&mut self, Typing { field, text }: Typing) -> bool {
        let text = text.trim().to_owned();
        match field {
            _ if text.is_empty() => {}
            Field::Clock => match parse_clock(&text) {
                Ok(clock) => self.terms.clock = clock,
                Err(advice) => {
                    self.complain(advice);
                    return false;
                }
            },
            _ if !self.is_online() => return false,
            Field::Move => return self.play_typed(&text),
            Field::Chat => self.send(Request::Say { text }),
            Field::Whisper => {
                let table = self.room.table().map(|table| table.id);
                table
                    .into_iter()
                    .for_each(|table| self.send(Request::SayAtTable { table, text: text.clone() }))
            }
            Field::Guest => {
                self.guest = Some(text);
                self.perform(Action::Play(Opponent::Named(player::LOCAL.to_owned())))
            }
            Field::Name => self.send(Request::Rename { name: text }),
            Field::Agent => self.perform(Action::Play(Opponent::Named(text))),
            Field::Room => self.enter_typed(&text),
        }
        true
    }

    /// An unlisted room is passed around as a link, so that is what gets pasted.
    fn enter_typed(&mut self, typed: &str) {
        match typed.parse::<RoomLink>() {
            Ok(RoomLink { server: Some(server), .. })
                if server != self.server && server != self.link_server =>
            {
                self.complain("that room is on another server; give its link to `cupmachine lobby`")
            }
            Ok(RoomLink { invitation: Some(_), .. }) => {
                self.complain("that is an invitation; give it to `cupmachine play`")
            }
            Ok(link) => self.perform(Action::Enter(link.room)),
            Err(error) => self.complain(error),
        }
    }

    /// If it is not, this tells the user.
    fn is_online(&mut self) -> bool {
        if self.room.outage().is_some() {
            self.complain("that must wait until the server is back");
        }
        self.room.outage().is_none()
    }

    /// Ends what the visitor was doing, in favour of `next`. False if `next` cannot be done yet.
    fn leave_for(&mut self, next: &Action) -> bool {
        self.catch_up();
        // A slow game needs nobody at its table.
        if self.room.own_game().is_some_and(|table| table.is_slow()) {
            self.room.leave_table();
        }
        if let Some(table) = self.room.own_game() {
            let played = Playthrough::replay(self.room.narrator().game.clone(), &table.moves);
            let has_moved = |turn: &Turn| Some(turn.mover.number()) == table.seat();
            let has_begun = table.is_sending()
                || played.is_ok_and(|played| played.turns().iter().any(has_moved));
            if has_begun || table.rated || table.is_against(player::VISITOR) {
                self.menu = Some(Menu::resignation(&self.room, Some(next.clone())));
            } else {
                self.perform(Action::Resign(Some(Box::new(next.clone()))));
            }
            return false;
        }
        match (next, self.room.seek()) {
            (Action::Meanwhile, _) | (Action::Again, None) => {}
            (_, Some((seek, _))) if self.room.is_standing(&seek.id) => _ = self.room.take_seek(),
            _ => self.withdraw(),
        }
        !self.is_asking
    }

    fn give_up(&mut self, how: fn(TableId) -> Request, then: Option<Box<Action>>) {
        if let Some(table) = self.room.own_game() {
            self.send(how(table.id));
        }
        if let Some(next) = then {
            self.room.leave_table();
            self.perform(*next);
        }
    }

    fn withdraw(&mut self) {
        self.visit.game_request = None;
        if let Some(seek) = self.room.take_seek() {
            self.send(Request::Decline { seek: seek.id });
        }
    }

    fn show(&mut self, page: Page) {
        self.page = page;
        if page == Page::Lobby {
            self.set_channel(None);
            self.open_tab(self.lobby.tab);
        }
    }

    /// Starts or stops watching. The server stops an exhibition that nobody watches.
    fn set_channel(&mut self, channel: Option<Channel>) {
        let was_watching = self.room.watching() != Watching::Nothing;
        self.room.watch(channel.map_or(Watching::Nothing, Watching::Channel));
        if was_watching {
            self.catch_up();
            self.room.leave_table();
        }
        if was_watching || channel.is_some() {
            self.send(Request::Follow(follow(channel)));
        }
    }

    fn play(&mut self, opponent: &Opponent) {
        let alone = Terms { clock: self.terms.clock, ..Terms::default() };
        let terms = if self.room.is_played_alone() { alone } else { self.terms };
        // A game that may be cut short at any moment has no clock or rating.
        let is_meanwhile = self.room.shelved_seek().is_some();
        self.ask(opponent.request(if is_meanwhile { Terms::default() } else { terms }));
        self.visit.invites = *opponent == Opponent::Invited;
        if self.visit.invites || *opponent == Opponent::Named(player::HUMAN.to_owned()) {
            self.room.leave_table();
        }
    }

    fn play_again(&mut self) {
        let Some(table) = self.room.table() else { return };
        match table.opponent() {
            Some(other) if other.kind == player::VISITOR => {
                self.ask(Request::Rematch { key: new_key(), table: table.id })
            }
            Some(other) => self.play(&Opponent::Named(other.name.clone())),
            None => self.play(&Opponent::Any),
        }
    }

    pub fn ask(&mut self, request: Request) {
        self.set_channel(None);
        (self.is_asking, self.visit.invites) = (true, false);
        self.visit.game_request = Some(request.clone());
        self.send(request);
    }

    /// Where the cups cannot all be listed, the sheet begins with the one for the present position.
    fn open_cups(&mut self) {
        self.sheet = Some(Sheet::cups(&self.room, self.visitor));
        if let Some(table) = self.room.table().filter(|table| {
            table.turn.is_some() && !table.rated && !self.room.machine().has_all_cups
        }) {
            self.send(Request::GetChoices { position: table.position.clone(), lesson: None });
        }
    }

    fn review(&mut self, record: &Record) {
        let narrator = self.room.narrator();
        let critic = Critic::new(&narrator.game, Critic::USUAL_AGENT, Limits::default());
        match (Review::of_record(record, narrator), critic) {
            (Ok(review), Ok(critic)) => self.reviewer = Some(Reviewer::new(review, critic)),
            (Err(error), _) => self.complain(error),
            (_, Err(error)) => self.complain(error),
        }
        self.consult_critic();
    }
}
