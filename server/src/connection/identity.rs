//! Who a connection is.

use cupmachine_protocol::{Reply, Welcome, code};
use qrcode::{EcLevel, QrCode};

use super::Connection;
use crate::common::budget::Expense;
use crate::common::{Refusal, names, secrets};
use crate::room::Input;
use crate::runner::directory::{self, Inbox};
use crate::runner::{self, Mail};
use crate::store::{StoreError, VisitorId, VisitorRow, Write, wire};

pub struct Identity {
    pub visitor: VisitorRow,
    pub token: String,
}

impl Connection {
    pub(super) fn identity(&self) -> Result<&Identity, Refusal> {
        self.identity.as_ref().ok_or_else(|| {
            Refusal::new(code::OUT_OF_ORDER, "that needs a visitor; send hello first")
        })
    }

    /// A token that this database has not met is kept, so that a client which has used several
    /// databases at one address stays the same visitor in each.
    pub(super) async fn hello(
        &mut self,
        token: Option<String>,
        name: Option<String>,
    ) -> Result<Reply, Refusal> {
        if self.identity.is_some() {
            return Err(Refusal::new(
                code::OUT_OF_ORDER,
                "this connection has said hello already; open another to be someone else",
            ));
        }
        let name = name.as_deref().map(names::visitor_name).transpose()?;
        let token =
            token.map_or_else(secrets::new_secret, |token| token.trim().to_ascii_lowercase());
        if !secrets::is_well_formed(&token) {
            return Err(Refusal::new(
                code::BAD_VALUE,
                "a token is 32 hexadecimal digits; copy it again, or leave it out to get a new one",
            )
            .because("bad_token"));
        }
        let (mut visitor, first_visit) = self.find_or_add_visitor(&token, name.clone()).await?;
        if let Some(name) = name.filter(|name| *name != visitor.name) {
            visitor.name = name;
            self.services.write(Write::RenameVisitor(visitor.clone())).await?;
        }
        self.throttle = self.frontend.throttles.share(visitor.id, &self.throttle);
        Ok(self.identity.insert(Identity { visitor, token }).welcome(first_visit))
    }

    pub(super) async fn rename(&mut self, typed: &str) -> Result<Reply, Refusal> {
        let Identity { visitor, token } = self.identity()?;
        let renamed = Identity {
            visitor: VisitorRow { id: visitor.id, name: names::visitor_name(typed)? },
            token: token.clone(),
        };
        if let Some(stay) = &self.stay {
            stay.check_name(&renamed.visitor).await?;
        }
        self.services.write(Write::RenameVisitor(renamed.visitor.clone())).await?;
        if let Some(stay) = &self.stay {
            stay.send(Input::Renamed { connection: self.id, name: renamed.visitor.name.clone() })
                .await;
        }
        Ok(self.identity.insert(renamed).welcome(false))
    }

    /// Once every room has let go of the visitor, the store can.
    pub(super) async fn forget(&mut self) -> Result<Reply, Refusal> {
        let visitor = self.identity()?.visitor.id;
        self.leave().await;
        if self.introduction.is_none() {
            self.forget_in_paused_rooms(visitor).await?;
        }
        match &self.services.cluster {
            Some(cluster) => self.forget_on_every_node(cluster, visitor).await?,
            None => self.forget_in_rooms(visitor).await?,
        }
        // A node that calls in the visitor's name does this itself, once it has heard from all.
        if self.introduction.is_none() {
            let writes = self.services.read(move |store| store.writes_to_forget(visitor)).await?;
            for write in writes {
                self.services.write(write).await?;
            }
        }
        self.identity = None;
        Ok(Reply::Done {})
    }

    /// A room has no task while it is paused, or has only slow games.
    async fn forget_in_paused_rooms(&self, visitor: VisitorId) -> Result<(), Refusal> {
        for row in self.services.read(move |store| store.rooms_awaiting(visitor)).await? {
            let name = row.definition.name;
            let is_unowned = match &self.services.cluster {
                Some(cluster) => {
                    self.other_owner(cluster, cluster.term()?.node, &name).await?.is_none()
                }
                None => true,
            };
            if is_unowned && !self.services.directory.has(&name) {
                self.forget_in(&directory::open(&self.services, &name), name, visitor).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn forget_in_rooms(&self, visitor: VisitorId) -> Result<(), Refusal> {
        for (name, inbox) in self.services.directory.inboxes() {
            self.forget_in(&inbox, name, visitor).await?;
        }
        Ok(())
    }

    async fn forget_in(
        &self,
        inbox: &Inbox,
        name: String,
        visitor: VisitorId,
    ) -> Result<(), Refusal> {
        // If the room has closed, the wait says so.
        let _ = inbox.send(Mail::Input(Input::Forget(visitor))).await;
        let Err(refusal) = runner::sync(inbox).await else { return Ok(()) };
        // A room that has just been deleted has nothing left to forget.
        self.services.read(move |store| store.room(&name)).await?.map_or(Ok(()), |_| Err(refusal))
    }

    /// The visitor, and whether it is new.
    async fn find_or_add_visitor(
        &self,
        token: &str,
        name: Option<String>,
    ) -> Result<(VisitorRow, bool), Refusal> {
        let token_hash = secrets::hash(token);
        loop {
            if let Some(known) = self.services.read(move |store| store.visitor(&token_hash)).await?
            {
                return Ok((known, false));
            }
            let (per_hour, now) =
                (self.services.config.limits.new_visitors_per_hour, self.services.clock.now());
            if !self.services.budgets.spend_by_address(
                Expense::NewVisitor,
                self.peer,
                per_hour,
                now,
            ) {
                let message =
                    "too many new visitors have come from your address this hour; try again later";
                return Err(Refusal::new(code::LIMIT_REACHED, message).because("new_visitors"));
            }
            let id = secrets::new_visitor_id();
            let visitor =
                VisitorRow { id, name: name.clone().unwrap_or_else(|| names::guest_name(id)) };
            match self
                .services
                .journal
                .commit(vec![Write::AddVisitor { visitor: visitor.clone(), token_hash }])
                .await
            {
                Ok(_) => return Ok((visitor, true)),
                // Another connection brought the same token at the same moment.
                Err(StoreError::Conflict) => {}
                Err(error) => return Err(wire::storage_failed(error)),
            }
        }
    }
}

/// For a link that carries an identity, which a route's address would give away to every proxy's log.
pub fn qr_code(text: &str) -> Result<Reply, Refusal> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L).map_err(|_| {
        Refusal::new(code::BAD_VALUE, "that is too long for a QR code; send it as a link instead")
    })?;
    let picture = code.render().quiet_zone(false).dark_color('1').light_color('0').build();
    Ok(Reply::QrCode { rows: picture.lines().map(str::to_owned).collect() })
}

impl Identity {
    fn welcome(&self, first_visit: bool) -> Reply {
        Reply::Welcome(Welcome {
            visitor: self.visitor.id.0,
            name: self.visitor.name.clone(),
            token: self.token.clone(),
            first_visit,
        })
    }
}
