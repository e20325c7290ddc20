//! Where a server is, and links to its rooms.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use url::{Host, Url};

const DEFAULT_PORT: u16 = 7878;
const ROOM_PATH: &str = "/r/";
const MATCH_PATH: &str = "/match/";
const INVITATION_PARAMETER: &str = "join";

/// Why a text names no server or room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not {1}")]
pub struct AddressError(String, &'static str);

/// A server, written `host:port`, `http(s)://host` or `ws(s)://host`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    secure: bool,
    host: String,
    port: u16,
    /// Where a proxy has put the server, with no slash at its end.
    prefix: String,
}

impl ServerAddress {
    /// The server on this machine, `127.0.0.1:7878`.
    pub fn local() -> ServerAddress {
        SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).into()
    }

    /// `host:port`.
    pub(crate) fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    /// The link that leads others to a room.
    pub fn room_link(&self, room: &str) -> String {
        format!("{self}{ROOM_PATH}{room}")
    }

    /// The link that takes up an invitation.
    pub fn invitation_link(&self, room: &str, seek: &str) -> String {
        format!("{}?{INVITATION_PARAMETER}={seek}", self.room_link(room))
    }

    /// The link at which others can watch a match.
    pub fn match_link(&self, room: &str, id: u64) -> String {
        format!("{}{MATCH_PATH}{id}", self.room_link(room))
    }

    /// What to say beside a link that only this computer can open.
    pub fn link_warning(&self) -> Option<&'static str> {
        let is_loopback = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
        let ip = self.host.trim_matches(['[', ']']).parse();
        (self.host == "localhost" || ip.is_ok_and(is_loopback)).then_some(
            "Only this computer can open this link. For others, start the server with --share or --public-url.",
        )
    }

    pub(crate) fn socket_url(&self) -> String {
        format!(
            "{}://{}{}/ws",
            if self.secure { "wss" } else { "ws" },
            self.authority(),
            self.prefix
        )
    }

    /// A folder name that no other server shares.
    pub(crate) fn folder_name(&self) -> String {
        let host = if self.host == "localhost" { "127.0.0.1" } else { &self.host };
        let identity =
            format!("{}{host}_{}{}", if self.secure { "tls_" } else { "" }, self.port, self.prefix);
        url::form_urlencoded::byte_serialize(identity.as_bytes())
            .collect::<String>()
            .replace('*', "%2A")
    }

    fn of_url(url: &Url, path: &str) -> Option<ServerAddress> {
        let secure = match url.scheme() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return None,
        };
        let prefix = path.trim_end_matches('/');
        let prefix = prefix.strip_suffix("/ws").unwrap_or(prefix).to_owned();
        Some(ServerAddress {
            secure,
            host: url.host_str()?.to_owned(),
            port: url.port_or_known_default()?,
            prefix,
        })
    }
}

/// Reads a URL whose scheme may be left out. If it is, the port is ours unless one is given.
fn parse_url(text: &str) -> Option<Url> {
    if text.contains("://") {
        return text.parse().ok();
    }
    // A scheme of no default port, so that an explicit 80 is not lost.
    let port = Url::parse(&format!("bare://{text}")).ok()?.port().unwrap_or(DEFAULT_PORT);
    let mut url = Url::parse(&format!("http://{text}")).ok()?;
    url.set_port(Some(port)).ok().map(|()| url)
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<ServerAddress, AddressError> {
        let parsed = parse_url(text.trim()).and_then(|url| {
            let path = url.path().rsplit_once(ROOM_PATH).map_or(url.path(), |(prefix, _)| prefix);
            ServerAddress::of_url(&url, path)
        });
        parsed.ok_or_else(|| {
            AddressError(
                text.to_owned(),
                "a server's address; write host:port, http(s)://host or ws(s)://host",
            )
        })
    }
}

/// How this machine reaches a server that listens at the address.
impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> ServerAddress {
        let host: Host = match address.ip() {
            any if any.is_unspecified() => Host::Ipv4(Ipv4Addr::LOCALHOST),
            IpAddr::V4(ip) => Host::Ipv4(ip),
            IpAddr::V6(ip) => Host::Ipv6(ip),
        };
        ServerAddress {
            secure: false,
            host: host.to_string(),
            port: address.port(),
            prefix: String::new(),
        }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, usual_port) = if self.secure { ("https", 443) } else { ("http", 80) };
        let place = if self.port == usual_port { self.host.clone() } else { self.authority() };
        write!(formatter, "{scheme}://{place}{}", self.prefix)
    }
}

/// A room as a user names it: by its name, its link, or an invitation to a game in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoomLink {
    /// The server, if the link names one.
    pub server: Option<ServerAddress>,
    /// The room's name.
    pub room: String,
    /// The seek to accept.
    pub invitation: Option<String>,
}

impl RoomLink {
    /// The match that a link leads to, if it leads to one.
    pub fn match_in(link: &str) -> Option<u64> {
        let url = parse_url(link.trim())?;
        url.path()
            .rsplit_once(ROOM_PATH)?
            .1
            .split_once(MATCH_PATH)?
            .1
            .trim_end_matches('/')
            .parse()
            .ok()
    }
}

impl FromStr for RoomLink {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<RoomLink, AddressError> {
        let text = text.trim();
        if !text.contains('/') {
            return Ok(RoomLink { server: None, room: text.to_owned(), invitation: None });
        }
        let parsed = parse_url(text).and_then(|url| {
            let (prefix, room) = url.path().rsplit_once(ROOM_PATH)?;
            let invitation = url.query_pairs().find(|(name, _)| name == INVITATION_PARAMETER);
            Some(RoomLink {
                server: Some(ServerAddress::of_url(&url, prefix)?),
                room: room.split('/').next()?.to_owned(),
                invitation: invitation.map(|(_, seek)| seek.into_owned()),
            })
        });
        parsed.ok_or_else(|| {
            AddressError(
                text.to_owned(),
                "a room; write its name, or its link such as http://host:7878/r/sticks",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_server_reaches_it() {
        for (typed, socket) in [
            (" 127.0.0.1:9000\r\n", "ws://127.0.0.1:9000/ws"),
            ("Example.org", "ws://example.org:7878/ws"),
            ("example.org:80", "ws://example.org:80/ws"),
            ("[::1]:9000", "ws://[::1]:9000/ws"),
            ("HTTP://example.org/", "ws://example.org:80/ws"),
            ("wss://example.org/cups/ws", "wss://example.org:443/cups/ws"),
            ("https://example.org/r/sticks", "wss://example.org:443/ws"),
        ] {
            assert_eq!(typed.parse::<ServerAddress>().unwrap().socket_url(), socket);
        }
        assert!(
            ["", "ftp://example.org", "host:port"]
                .iter()
                .all(|typed| typed.parse::<ServerAddress>().is_err())
        );
    }

    #[test]
    fn a_link_reads_back() {
        let server: ServerAddress = "https://example.org/cups".parse().unwrap();
        let expected = RoomLink {
            server: Some(server.clone()),
            room: "class".into(),
            invitation: Some("abc".into()),
        };
        assert_eq!(server.invitation_link("class", "abc").parse(), Ok(expected));
    }

    #[test]
    fn secrets_of_a_secure_server_are_kept_apart_from_a_plain_ones() {
        let folder = |typed: &str| typed.parse::<ServerAddress>().unwrap().folder_name();
        assert_ne!(folder("https://example.org:9000"), folder("http://example.org:9000"));
        assert_eq!(folder("localhost"), ServerAddress::local().folder_name());
    }
}
