//! Why a connection closes, and telling its client so.

use cupmachine_protocol::code;
use futures::future::OptionFuture;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::error::CapacityError;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::{Connection, Socket};
use crate::common::Refusal;

/// Why the server closes a connection whose client is still there.
#[derive(Debug)]
pub struct Closing {
    pub code: CloseCode,
    /// Sent first, as an error without an id.
    pub refusal: Option<Refusal>,
}

impl From<Refusal> for Closing {
    fn from(refusal: Refusal) -> Closing {
        let code = match &*refusal.code {
            code::MALFORMED => CloseCode::Protocol,
            code::TOO_LARGE => CloseCode::Size,
            code::RESTARTING => CloseCode::Restart,
            code::STORAGE_FAILED => CloseCode::Again,
            code::ROOM_DELETED | code::FORGOTTEN => CloseCode::Normal,
            _ => CloseCode::Policy,
        };
        Closing { code, refusal: Some(refusal) }
    }
}

impl Closing {
    /// `None` if the socket itself has failed, so that nobody is left to tell.
    pub fn of_unreadable(error: &Error) -> Option<Closing> {
        let malformed = || {
            let message = format!("that is not a valid WebSocket frame ({error}); connect again");
            Closing::from(Refusal::new(code::MALFORMED, message))
        };
        match error {
            Error::Capacity(CapacityError::MessageTooLong { max_size, .. }) => {
                let message = format!(
                    "a frame may hold at most {max_size} bytes; connect again and send less"
                );
                Some(Refusal::new(code::TOO_LARGE, message).into())
            }
            Error::Utf8(_) => Some(Closing { code: CloseCode::Invalid, ..malformed() }),
            Error::Protocol(_) => Some(malformed()),
            _ => None,
        }
    }
}

impl Connection {
    /// Without a `closing`, the client has said goodbye, fallen silent or gone.
    pub(super) async fn close(&mut self, socket: &mut Socket, closing: Option<Closing>) {
        OptionFuture::from(self.relay.take().map(|relay| relay.leave())).await;
        if let Some(refusal) = closing.as_ref().and_then(|closing| closing.refusal.as_ref()) {
            self.outbox.push(refusal.clone().answering(None));
            self.outbox.refuse_unanswered(refusal);
        }
        let code = closing.as_ref().map_or(CloseCode::Away, |closing| closing.code);
        // If the client closed first, the library sends its code back in place of this one.
        let _ = socket.close(Some(CloseFrame { code, reason: "".into() })).await;
        let _ = futures::SinkExt::flush(socket).await;
        while self.outbox.needs().is_waiting_to_write {
            self.outbox.drain_some().await;
        }
        if closing.is_some() {
            // Closing with bytes unread would reset the connection, and the reason would be lost.
            let _ = tokio::io::copy(&mut socket.get_mut().reader, &mut tokio::io::sink()).await;
        }
    }
}
