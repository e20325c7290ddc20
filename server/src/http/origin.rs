//! Which other sites' pages may open a WebSocket and read the routes.

use cupmachine_protocol::code;
use hyper::Request;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use url::Url;

use super::{Response, header_text};
use crate::common::Refusal;
use crate::config::Config;

/// Keeps pages of other sites from playing on a server that only their visitor can reach.
pub fn check(config: &Config, request: &Request<Incoming>) -> Result<(), Refusal> {
    let Some(origin) = request.headers().get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    // A proxy may have ended the TLS, so our own scheme is taken to be the page's.
    let own = origin.split_once("://").zip(header_text(request, header::HOST));
    let is_own =
        own.is_some_and(|((scheme, _), host)| is_same(origin, &format!("{scheme}://{host}")));
    if is_own || is_allowed(config, origin) {
        return Ok(());
    }
    Err(Refusal::new(
        code::NOT_ALLOWED,
        "pages of that origin may not connect; start the server with --allow-origin to let them",
    ))
}

/// Adds the CORS headers with which a page of an allowed origin may read the response.
pub fn share(config: &Config, request: &Request<Incoming>, response: &mut Response) {
    let (asked, headers) = (request.headers(), response.headers_mut());
    headers.append(header::VARY, HeaderValue::from_static("Origin"));
    if header_text(request, header::ORIGIN).is_some_and(|origin| is_allowed(config, origin)) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, asked[header::ORIGIN].clone());
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, header::RETRY_AFTER.into());
        if let Some(wanted) = asked.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
        }
    }
}

fn is_allowed(config: &Config, origin: &str) -> bool {
    // Some tunnels replace the Host header, so the public origin is not always recognised as our own.
    let mut allowed = config.allowed_origins.iter().chain(&config.public_url);
    allowed.any(|allowed| is_same(origin, allowed.trim().trim_end_matches('/')))
}

/// Whether two origins differ at most in letter case, or in naming their scheme's default port.
fn is_same(one: &str, other: &str) -> bool {
    let parsed = Url::parse(one).ok().zip(Url::parse(other).ok());
    one.eq_ignore_ascii_case(other)
        || parsed.is_some_and(|(one, other)| one.origin() == other.origin())
}
