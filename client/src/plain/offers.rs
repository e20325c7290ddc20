//! Waiting for an opponent, and answering challenges.

use cupmachine_protocol::{Invitation, Refusal, Request, Seek, code, player};

use super::Opponent;
use super::player::{Phase, Player};
use crate::narration::{
    declined, nobody_else, own_offer, sentence, terms_in_words, waiting_for, why_closed,
};
use crate::{ClientError, new_key};

impl Player {
    pub fn on_seeking(&mut self, seek: &Seek) -> Result<(), ClientError> {
        let is_link = matches!(self.options.opponent, Opponent::Invited | Opponent::Seek(_));
        if is_link && seek.to.is_none() {
            let server = self.session.link_server();
            let link = server.invitation_link(&self.room.info().name, &seek.id);
            self.console
                .notice(&format!("Send this to your opponent: cupmachine play '{link}'"))?;
            server.link_warning().map(|warning| self.console.notice(warning)).transpose()?;
        }
        self.phase = Phase::Ready;
        self.console.tell(format!("{} ({})...", waiting_for(seek), terms_in_words(seek.terms)))?;
        if self.is_live && !is_link && seek.to.is_none() {
            let alone =
                nobody_else(&self.room).map(|words| format!("{words} ")).unwrap_or_default();
            self.console.tell(format!("{alone}Type meanwhile to play the machine as you wait."))?;
        }
        Ok(())
    }

    pub fn on_seek_closed(&mut self, seek: &Seek, declined: bool) -> Result<(), ClientError> {
        let why = why_closed(seek, declined);
        if self.options.games.is_some() || !self.is_live {
            return Err(
                Refusal::new(code::UNKNOWN_SEEK, format!("{why}; play someone else")).into()
            );
        }
        Ok(self.console.tell(sentence(why))?)
    }

    pub fn on_declined(
        &mut self,
        offer: &Invitation,
        awaited: Option<Seek>,
    ) -> Result<(), ClientError> {
        // The server shows a refusal until it has been seen.
        self.session.send(Request::Decline { seek: offer.id.clone() });
        match awaited {
            Some(seek) => self.on_seek_closed(&seek, true),
            None => Ok(self.console.tell(declined(offer))?),
        }
    }

    pub fn play_meanwhile(&mut self) {
        self.room.shelve_seek();
        self.ask(Opponent::Named(player::MACHINE.to_owned()).request(Default::default()));
    }

    /// Withdraws the offer that is being waited on, or else the latest.
    pub fn withdraw(&mut self) -> Result<(), ClientError> {
        let latest = self.room.standing_offers().last().map(|it| (it.id.clone(), own_offer(it)));
        let awaited = self.room.take_seek().map(|seek| (seek.id, "your offer".to_owned()));
        let Some((seek, what)) = awaited.or(latest) else {
            return Ok(self.console.notice("You have no offer open here.")?);
        };
        self.await_answer(Request::Decline { seek });
        Ok(self.console.tell(sentence(&format!("{what} is withdrawn")))?)
    }

    pub fn accept_challenge(&mut self) -> Result<(), ClientError> {
        let Some(seek) = self.take_latest_challenge() else {
            return Ok(self.console.notice("Nobody has challenged you.")?);
        };
        if let Some(own) = self.room.take_seek() {
            self.session.send(Request::Decline { seek: own.id });
        }
        self.ask(Request::Accept { key: new_key(), seek: seek.id, rated: seek.terms.rated });
        Ok(())
    }

    pub fn decline_challenge(&mut self) -> Result<(), ClientError> {
        match self.take_latest_challenge() {
            Some(seek) => self.await_answer(Request::Decline { seek: seek.id }),
            None => self.console.notice("There is nothing to decline.")?,
        }
        Ok(())
    }

    fn take_latest_challenge(&mut self) -> Option<Seek> {
        let latest = self.room.challenges().last()?.id.clone();
        self.room.take_challenge(&latest)
    }
}
