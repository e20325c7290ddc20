//! Plain HTTP, and the upgrade to a WebSocket.

mod api;
mod forwarded;
mod page;
mod qr;
mod routes;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use bytes::Bytes;
use cupmachine_protocol::{Codec, Refusal, code};
use futures::FutureExt;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::cluster::Introduction;
use crate::connection::{self, Caller, Frontend};
use crate::runner::Services;

const MAX_HEADER_BYTES: usize = 32 << 10;
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

type Response = hyper::Response<Full<Bytes>>;

/// Serves one TCP connection, which holds its `place` until it closes.
pub async fn serve(
    frontend: Arc<Frontend>,
    stream: TcpStream,
    peer: IpAddr,
    place: OwnedSemaphorePermit,
) {
    // Without this, two frames in a row wait 40 ms for an acknowledgement.
    let _ = stream.set_nodelay(true);
    let services = frontend.services.clone();
    let accepted = Mutex::new(None);
    let service =
        service_fn(|request| respond(&frontend, request, peer, &accepted).map(Ok::<_, Infallible>));
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(services.config.limits.handshake_time)
        .max_buf_size(MAX_HEADER_BYTES);
    let exchange = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
    services.stopping.run_until_cancelled(exchange).await;

    let Some((upgrade, caller)) = accepted.into_inner() else { return };
    if let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) {
        // A copy and a task of its own, so that an idle connection does not keep HTTP's buffers.
        let (stream, unread) = (parts.io.into_inner(), parts.read_buf.to_vec());
        services.tasks.spawn(async move {
            connection::run(frontend, stream, unread, caller).await;
            drop(place);
        });
    }
}

async fn respond(
    frontend: &Frontend,
    mut request: Request<Incoming>,
    peer: IpAddr,
    accepted: &Mutex<Option<(OnUpgrade, Caller)>>,
) -> Response {
    let services = &frontend.services;
    let peer = forwarded::caller(request.headers(), peer, &services.config.trusted_proxies);
    if header_text(&request, header::UPGRADE)
        .is_some_and(|wanted| wanted.eq_ignore_ascii_case("websocket"))
    {
        let introduction = Introduction::read(request.headers(), services.cluster.as_deref());
        return match introduction.and_then(|found| Ok((handshake(services, &request)?, found))) {
            Ok(((response, codec), introduction)) => {
                let address = introduction.map_or(peer, |known| known.address);
                let caller = Caller { codec, address, introduction: introduction.map(Box::new) };
                *accepted.lock() = Some((hyper::upgrade::on(&mut request), caller));
                response
            }
            Err(refusal) => refuse(&refusal),
        };
    }
    routes::answer(frontend, &request, peer).await
}

fn handshake(
    services: &Services,
    request: &Request<Incoming>,
) -> Result<(Response, Codec), Refusal> {
    check_origin(services, request)?;
    let mut response = create_response_with_body(request, Full::default).map_err(|cause| {
        Refusal::new(code::MALFORMED, format!("this is not a WebSocket handshake ({cause})"))
    })?;
    let lists = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).iter();
    let mut offered = lists
        .flat_map(|list| list.to_str().unwrap_or_default().split(','))
        .map(str::trim)
        .peekable();
    if offered.peek().is_none() {
        return Ok((response, Codec::Json));
    }
    let codec = offered
        .find_map(|name| Codec::ALL.into_iter().find(|codec| codec.subprotocol() == name))
        .ok_or_else(|| {
            let spoken = Codec::ALL.map(Codec::subprotocol).join(" and ");
            Refusal::new(
                code::UNSUPPORTED_VERSION,
                format!("this server speaks only {spoken}; use a client of the same release"),
            )
        })?;
    response
        .headers_mut()
        .insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(codec.subprotocol()));
    Ok((response, codec))
}

/// Keeps pages of other sites from playing on a server that only their visitor can reach.
fn check_origin(services: &Services, request: &Request<Incoming>) -> Result<(), Refusal> {
    let Some(origin) = request.headers().get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let hosts = origin.split_once("://").zip(header_text(request, header::HOST));
    let is_own = hosts.is_some_and(|((_, theirs), ours)| theirs.eq_ignore_ascii_case(ours));
    let is_allowed = |allowed: &String| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin);
    if is_own || services.config.allowed_origins.iter().any(is_allowed) {
        return Ok(());
    }
    Err(Refusal::new(
        code::NOT_ALLOWED,
        "pages of that origin may not connect; start the server with --allow-origin to let them",
    ))
}

fn header_text(request: &Request<Incoming>, name: HeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

fn text(status: StatusCode, body: &'static str) -> Response {
    response(status, "text/plain; charset=utf-8", body.into())
}

fn refuse(refusal: &Refusal) -> Response {
    let status = if refusal.code == code::NOT_ALLOWED {
        StatusCode::FORBIDDEN
    } else {
        StatusCode::BAD_REQUEST
    };
    response(status, "application/json", Codec::Json.encode(refusal).into())
}

fn response(status: StatusCode, content_type: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // An unlisted room's link is a secret.
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// An address as it stands in a link.
fn host_text(address: IpAddr) -> String {
    if address.is_ipv6() { format!("[{address}]") } else { address.to_string() }
}
