//! The link that carries a visitor to another device, for a browser or a terminal.

use url::{Url, form_urlencoded};

use crate::ServerAddress;

const PATH: &str = "/me";
const TOKEN: &str = "token";
const HOST_PREFIX: &str = "host.";

/// A visitor's secrets. They are in the link's fragment, which reaches no server or log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdentityLink {
    /// The server that gave them.
    pub server: ServerAddress,
    /// The visitor's token.
    pub token: String,
    /// The rooms that it hosts, each with its key.
    pub host_keys: Vec<(String, String)>,
}

impl IdentityLink {
    /// There is none if the text is no such link.
    pub fn parse(text: &str) -> Option<IdentityLink> {
        let (address, _) = text.trim().split_once('#')?;
        let url = Url::parse(text.trim()).ok()?;
        let fields = || form_urlencoded::parse(url.fragment().unwrap_or_default().as_bytes());
        let keys = fields().filter_map(|(name, key)| {
            Some((name.strip_prefix(HOST_PREFIX)?.to_owned(), key.into_owned()))
        });
        Some(IdentityLink {
            server: address.strip_suffix(PATH)?.parse().ok()?,
            token: fields().find(|(name, _)| name == TOKEN)?.1.into_owned(),
            host_keys: keys.collect(),
        })
    }
}

impl std::fmt::Display for IdentityLink {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let keys = self.host_keys.iter().map(|(room, key)| (format!("{HOST_PREFIX}{room}"), key));
        let mut fields = form_urlencoded::Serializer::new(String::new());
        fields.append_pair(TOKEN, &self.token).extend_pairs(keys);
        write!(formatter, "{}{PATH}#{}", self.server, fields.finish())
    }
}
