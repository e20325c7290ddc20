//! The upgrade to a WebSocket, and the choice of its subprotocol.

use cupmachine_protocol::{Subprotocol, code};
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Request, StatusCode};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{Response, header_text, origin, refuse};
use crate::common::Refusal;
use crate::config::Config;

const WEBSOCKET_VERSION: &str = "13";

pub fn is_asked_for(request: &Request<Incoming>) -> bool {
    lists(request, header::UPGRADE, "websocket")
}

/// The response that switches protocols, and the subprotocol that it settles on.
pub fn accept(
    config: &Config,
    request: &mut Request<Incoming>,
) -> Result<(Response, Subprotocol), Refusal> {
    origin::check(config, request)?;
    // Both headers are lists, but the library wants to find its word alone in the first.
    for (name, word) in [(header::UPGRADE, "websocket"), (header::CONNECTION, "upgrade")] {
        if lists(request, name.clone(), word) {
            request.headers_mut().insert(name, HeaderValue::from_static(word));
        }
    }
    let mut response = create_response_with_body(request, Full::default).map_err(|cause| {
        Refusal::new(code::MALFORMED, format!("this is not a WebSocket handshake ({cause})"))
    })?;
    let mut offered = entries(request, header::SEC_WEBSOCKET_PROTOCOL).peekable();
    if offered.peek().is_none() {
        return Ok((response, Subprotocol::JsonV1));
    }
    let chosen = offered.find_map(Subprotocol::named).ok_or_else(|| {
        let spoken: Vec<&str> = Subprotocol::ALL.iter().map(|spoken| spoken.name()).collect();
        Refusal::new(
            code::UNSUPPORTED_VERSION,
            format!(
                "this server speaks only {}; use a client of the same release",
                spoken.join(", ")
            ),
        )
    })?;
    let name = HeaderValue::from_static(chosen.name());
    response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, name);
    Ok((response, chosen))
}

/// The response to a handshake that failed. A client of another WebSocket version is told ours.
pub fn reject(request: &Request<Incoming>, refusal: &Refusal) -> Response {
    let version = header_text(request, header::SEC_WEBSOCKET_VERSION);
    if version.is_none_or(|version| version == WEBSOCKET_VERSION) {
        return refuse(refusal);
    }
    let advice = format!(
        "this server speaks only version {WEBSOCKET_VERSION} of WebSocket; use a newer library"
    );
    let mut response = refuse(&Refusal::new(code::UNSUPPORTED_VERSION, advice));
    *response.status_mut() = StatusCode::UPGRADE_REQUIRED;
    let headers =
        [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, WEBSOCKET_VERSION)];
    response
        .headers_mut()
        .extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

fn lists(request: &Request<Incoming>, name: HeaderName, word: &str) -> bool {
    entries(request, name).any(|entry| entry.eq_ignore_ascii_case(word))
}

/// The entries of a header that is a list, on however many lines.
fn entries(request: &Request<Incoming>, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.headers().get_all(name).into_iter();
    lines.flat_map(|line| line.to_str().unwrap_or_default().split(',')).map(str::trim)
}
