//! The named parameters that a `postgres://` URL stands for, by libpq's rules.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::UrlError;

/// What libpq accepts and has no bearing on a node, with the values for which that is so.
const IGNORED: [(&str, Option<&[&str]>); 5] = [
    ("client_encoding", None),
    ("fallback_application_name", None),
    ("gssencmode", Some(&["disable", "prefer"])),
    ("sslcompression", None),
    ("sslsni", Some(&["1"])),
];

const VARIABLES_WITHOUT_A_HOST: [(&str, &str); 5] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("dbname", "PGDATABASE"),
    ("sslmode", "PGSSLMODE"),
];

/// The values are bytes, because a password need not be UTF-8.
#[derive(Default)]
pub struct Parameters(BTreeMap<String, Vec<u8>>);

impl Parameters {
    /// A parameter in the query replaces the part of the URL that it names.
    pub fn of_url(url: &str) -> Result<Parameters, UrlError> {
        let Some(("postgres" | "postgresql", rest)) = url.split_once("://") else {
            return Err(UrlError::Malformed);
        };
        let (credentials, place) = rest.split_once('@').unwrap_or(("", rest));
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        // With a stray @, part of a password would be taken for a name, and so be shown.
        if place.contains('@') || user.contains(['/', '?']) || credentials.contains("password=") {
            return Err(UrlError::Malformed);
        }
        let (place, query) = place.split_once('?').unwrap_or((place, ""));
        let (servers, database) = place.split_once('/').unwrap_or((place, ""));
        let (hosts, ports): (Vec<_>, Vec<_>) =
            servers.split(',').map(host_and_port).collect::<Result<_, _>>()?;

        let mut parameters = Parameters::default();
        parameters.set("user", user);
        parameters.set("password", password);
        parameters.set("host", &hosts.join(","));
        parameters.set("port", &ports.join(","));
        parameters.set("dbname", database);
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=').ok_or(UrlError::Malformed)? {
                ("ssl", "true") => parameters.set("sslmode", "require"),
                ("keepalives_count", count) => parameters.set("keepalives_retries", count),
                (name, value) if is_ignored(name, value) => {}
                (name, value) => parameters.set(name, value),
            }
        }
        Ok(parameters)
    }

    /// Fills in the password and, if the URL names no host, where to connect.
    pub fn fill_from(&mut self, environment: impl Fn(&str) -> Option<String>) {
        let has_host = self.0.contains_key("host") || self.0.contains_key("hostaddr");
        let variables = VARIABLES_WITHOUT_A_HOST.into_iter().filter(|_| !has_host);
        for (name, variable) in variables.chain([("password", "PGPASSWORD")]) {
            if let Some(value) = environment(variable) {
                self.0.entry(name.to_owned()).or_insert(value.into());
            }
        }
    }

    pub fn take_bytes(&mut self, name: &str) -> Option<Vec<u8>> {
        self.0.remove(name)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        self.take_bytes(name).map(|value| String::from_utf8_lossy(&value).into_owned())
    }

    pub fn take_list(&mut self, name: &str) -> Vec<String> {
        self.take(name).iter().flat_map(|list| list.split(',')).map(str::to_owned).collect()
    }

    /// Those that were not taken, as `name='value' ...`.
    pub fn rest(self) -> String {
        let pairs = self.0.into_iter().map(|(name, value)| {
            let value = String::from_utf8_lossy(&value).replace('\\', r"\\").replace('\'', r"\'");
            format!("{name}='{value}' ")
        });
        pairs.collect()
    }

    /// An empty value stands for the default.
    fn set(&mut self, name: &str, encoded: &str) {
        match encoded {
            "" => self.0.remove(name),
            _ => self.0.insert(name.to_owned(), percent_decode_str(encoded).collect()),
        };
    }
}

fn is_ignored(name: &str, value: &str) -> bool {
    IGNORED.iter().any(|(ignored, values)| {
        *ignored == name && values.is_none_or(|values| values.contains(&value))
    })
}

fn host_and_port(server: &str) -> Result<(&str, &str), UrlError> {
    let Some(bracketed) = server.strip_prefix('[') else {
        return Ok(server.split_once(':').unwrap_or((server, "")));
    };
    let without_port = || bracketed.strip_suffix(']').map(|address| (address, ""));
    bracketed.split_once("]:").or_else(without_port).ok_or(UrlError::Malformed)
}
