//! Plain HTTP, and the upgrade to a WebSocket.

mod api;
mod forwarded;
mod handshake;
mod origin;
mod page;
mod qr;
mod routes;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use bytes::Bytes;
use cupmachine_protocol::{Codec, code};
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

use crate::cluster::Introduction;
use crate::common::Refusal;
use crate::connection::{self, Caller, Frontend};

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
    if !handshake::is_asked_for(&request) {
        return routes::answer(frontend, &request, peer).await;
    }
    let introduction = Introduction::read(request.headers(), services.cluster.as_deref());
    match introduction
        .and_then(|found| Ok((handshake::accept(&services.config, &mut request)?, found)))
    {
        Ok(((response, subprotocol), introduction)) => {
            let address = introduction.map_or(peer, |known| known.address);
            let caller = Caller { subprotocol, address, introduction: introduction.map(Box::new) };
            *accepted.lock() = Some((hyper::upgrade::on(&mut request), caller));
            response
        }
        Err(refusal) => handshake::reject(&request, &refusal),
    }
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
    response(status, "application/json", Codec::Json.encode(&**refusal).into())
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
