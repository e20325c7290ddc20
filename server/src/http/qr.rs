//! The QR code of a link to this server.

use hyper::body::Incoming;
use hyper::{Request, StatusCode, header};
use qrcode::QrCode;
use qrcode::render::svg;

use super::{Response, header_text, host_text, response, text};
use crate::config::Config;

const LONGEST_LINK: usize = 300;

/// Answers `?link=LINK`. Any other site's link is refused, so the code never vouches for a stranger.
pub fn answer(request: &Request<Incoming>, config: &Config) -> Response {
    let query = request.uri().query().unwrap_or_default();
    let link = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "link");
    let own_host = header_text(request, header::HOST).unwrap_or_default();
    let code = link
        .filter(|(_, link)| link.len() <= LONGEST_LINK && is_ours(link, own_host, config))
        .and_then(|(_, link)| QrCode::new(link.as_bytes()).ok());
    let Some(code) = code else {
        return text(StatusCode::BAD_REQUEST, "Give a link to this server as ?link=LINK.\n");
    };
    response(StatusCode::OK, "image/svg+xml", code.render::<svg::Color>().build().into())
}

fn is_ours(link: &str, own_host: &str, config: &Config) -> bool {
    let place = link.strip_prefix("http://").or_else(|| link.strip_prefix("https://"));
    let Some((host, _)) = place.and_then(|place| place.split_once('/')) else { return false };
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = without_port.map_or(host, |(name, _)| name);
    let is_public = |url: &String| link.strip_prefix(url).is_some_and(|path| path.starts_with('/'));
    host.eq_ignore_ascii_case(own_host)
        || config.shared_address.is_some_and(|ip| host_text(ip) == name)
        || config.public_url.as_ref().is_some_and(is_public)
}
