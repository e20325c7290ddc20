//! What each path answers.

use std::net::IpAddr;
use std::time::Duration;

use cupmachine_protocol::code;
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};

use super::{Response, api, header_text, origin, page, qr, refuse, response, text};
use crate::common::Refusal;
use crate::common::budget::Route;
use crate::common::metrics;
use crate::connection::Frontend;
use crate::queries::join_codes::{self, Miss};
use crate::runner::Services;

pub async fn answer(frontend: &Frontend, request: &Request<Incoming>, peer: IpAddr) -> Response {
    let services = &frontend.services;
    let segments: Vec<&str> = request.uri().path().split('/').filter(|s| !s.is_empty()).collect();
    let is_api = segments.starts_with(&["api", "v1"]);
    let mut response = match *request.method() {
        Method::GET | Method::HEAD => match charge(services, &segments, peer) {
            Ok(()) => get(frontend, request, &segments, peer).await,
            Err(wait) => too_many_requests(wait),
        },
        // A browser asks this way before it sends headers of a page's own to another origin.
        Method::OPTIONS if is_api => text(StatusCode::NO_CONTENT, ""),
        _ => {
            let mut refusal =
                text(StatusCode::METHOD_NOT_ALLOWED, "This server only answers GET.\n");
            refusal.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
            refusal
        }
    };
    if is_api {
        origin::share(&services.config, request, &mut response);
    }
    response
}

/// Counts a request to a route that computes or reads the store. Each kind has an allowance of its
/// own, so that one pupil's script does not keep the class from its join code.
fn charge(services: &Services, segments: &[&str], peer: IpAddr) -> Result<(), Duration> {
    let route = match segments {
        ["api", ..] => Route::Api,
        ["j" | "J", ..] => Route::JoinCode,
        ["qr.svg"] => Route::QrCode,
        _ => return Ok(()),
    };
    let per_second = services.config.limits.http_requests_per_second;
    let charged = services.budgets.spend_on_route(route, peer, per_second, services.clock.now());
    charged.inspect_err(|_| _ = services.metrics.throttled.inc())
}

fn too_many_requests(wait: Duration) -> Response {
    let seconds = wait.as_secs_f64().ceil() as u64;
    let advice =
        format!("your address has asked too often; wait {seconds} s, and then ask more slowly");
    let mut response = refuse(&Refusal::new(code::LIMIT_REACHED, advice));
    *response.status_mut() = StatusCode::TOO_MANY_REQUESTS;
    response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
    response
}

async fn get(
    frontend: &Frontend,
    request: &Request<Incoming>,
    segments: &[&str],
    peer: IpAddr,
) -> Response {
    let services = &frontend.services;
    let gzip = header_text(request, header::ACCEPT_ENCODING).is_some_and(accepts_gzip);
    let found = match segments[..] {
        ["healthz"] => Some(health(services)),
        ["metrics"] => {
            Some(response(StatusCode::OK, metrics::CONTENT_TYPE, services.metrics_text().into()))
        }
        ["web", version, ref path @ ..] => page::file(version, &path.join("/"), gzip),
        ["j" | "J", code] => Some(Box::pin(follow_join_code(frontend, code, peer)).await),
        ["qr.svg"] => Some(qr::answer(request, &services.config)),
        ["api", "v1", ref path @ ..] => {
            let query = request.uri().query().unwrap_or_default();
            Some(Box::pin(api::answer(frontend, path, query)).await)
        }
        _ => page::document(segments, header_text(request, header::HOST), &services.config),
    };
    found.unwrap_or_else(|| text(StatusCode::NOT_FOUND, "There is nothing at this path.\n"))
}

fn health(services: &Services) -> Response {
    if services.draining.is_cancelled() {
        text(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping\n")
    } else if services.cluster.as_ref().is_some_and(|cluster| cluster.term().is_err()) {
        text(StatusCode::SERVICE_UNAVAILABLE, "this node has lost touch with the database\n")
    } else if services.journal.is_failing() {
        text(StatusCode::SERVICE_UNAVAILABLE, "the last write to the database failed\n")
    } else {
        text(StatusCode::OK, "ok\n")
    }
}

/// Sends the browser to the code's room, or to the lobby with the reason why not.
async fn follow_join_code(frontend: &Frontend, code: &str, peer: IpAddr) -> Response {
    let place = match join_codes::follow(&frontend.services, &frontend.join_codes, code, peer).await
    {
        Ok(room) => format!("/r/{room}"),
        Err(Miss::Unknown) => "/?code=unknown".to_owned(),
        Err(Miss::TooManyGuesses) => "/?code=wait".to_owned(),
        Err(Miss::NoDatabase) => {
            let advice = "The server cannot use its database just now. Try again shortly.\n";
            return text(StatusCode::SERVICE_UNAVAILABLE, advice);
        }
    };
    let mut response = text(StatusCode::SEE_OTHER, "");
    response.headers_mut().extend(place.parse().ok().map(|place| (header::LOCATION, place)));
    response
}

fn accepts_gzip(accepted: &str) -> bool {
    accepted.split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0_f32)
    })
}
