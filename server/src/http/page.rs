//! The web page's files, which are part of the binary.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::GzEncoder;
use hyper::StatusCode;
use hyper::header::{self, HeaderValue};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::{CONTENT_SECURITY_POLICY, Response, response};
use crate::config::Config;

const CONTENT_TYPES: [(&str, &str); 3] = [
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

static PAGE: LazyLock<Page> = LazyLock::new(Page::gather);

#[derive(Embed)]
#[folder = "web"]
struct Folder;

struct Page {
    /// A digest of all the files. It is part of their paths, so browsers may keep them for ever.
    version: String,
    /// By the pattern of their path, in which `*` stands for one segment.
    documents: BTreeMap<String, String>,
    files: BTreeMap<String, File>,
}

struct File {
    content_type: &'static str,
    plain: Bytes,
    compressed: OnceLock<Option<Bytes>>,
}

/// The document of a path, if `pages.json` has a page for it.
pub fn document(segments: &[&str], host: Option<&str>, config: &Config) -> Option<Response> {
    let (_, html) = PAGE.documents.iter().find(|(pattern, _)| matches(pattern, segments))?;
    let shared_host = config.shared_address.map(super::host_text).unwrap_or_default();
    let public_url = config.public_url.as_deref().unwrap_or_default().replace('"', "%22");
    let html = html.replace("{shared-host}", &shared_host).replace("{public-url}", &public_url);
    let mut response = response(StatusCode::OK, "text/html; charset=utf-8", html.into());
    if let Some(policy) = host.and_then(policy_with_sockets) {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    Some(response)
}

fn matches(pattern: &str, segments: &[&str]) -> bool {
    let parts = pattern.split('/').filter(|part| !part.is_empty());
    parts.clone().count() == segments.len()
        && parts.zip(segments).all(|(part, segment)| part == "*" || part == *segment)
}

/// In Safari before 16, `'self'` does not cover the server's own WebSocket.
fn policy_with_sockets(host: &str) -> Option<HeaderValue> {
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    let sources = is_plain.then(|| format!("connect-src 'self' ws://{host} wss://{host}"))?;
    CONTENT_SECURITY_POLICY.replace("connect-src 'self'", &sources).parse().ok()
}

pub fn file(version: &str, path: &str, gzip: bool) -> Option<Response> {
    let file = PAGE.files.get(path)?;
    let compressed = gzip.then(|| file.compressed.get_or_init(|| compress(&file.plain)).clone());
    let (body, coding) = match compressed.flatten() {
        Some(compressed) => (compressed, Some((header::CONTENT_ENCODING, "gzip"))),
        None => (file.plain.clone(), None),
    };
    let lasting = (header::CACHE_CONTROL, "public, max-age=31536000, immutable");
    let headers = [
        coding,
        Some((header::VARY, "accept-encoding")),
        (version == PAGE.version).then_some(lasting),
    ];
    let mut response = response(StatusCode::OK, file.content_type, body);
    for (name, value) in headers.into_iter().flatten() {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Some(response)
}

impl Page {
    fn gather() -> Page {
        let files: BTreeMap<String, File> = Folder::iter()
            .filter_map(|path| Some((path.to_string(), File::read(&path)?)))
            .collect();
        let digest = files.values().fold(Sha256::new(), |sum, file| sum.chain_update(&file.plain));
        let version = hex::encode(&digest.finalize()[..4]);

        let read = |path| Folder::get(path).map(|file| file.data).unwrap_or_default();
        let index = String::from_utf8_lossy(&read("index.html")).into_owned();
        let pages: BTreeMap<String, String> =
            serde_json::from_slice(&read("pages.json")).expect("pages.json maps paths to modules");
        let document = |module: &str| {
            index
                .replace("<!-- imports -->", &links(&files, module))
                .replace("{page}", module)
                .replace("{version}", &version)
        };
        let documents = pages.into_iter().map(|(path, module)| (path, document(&module))).collect();
        Page { version, documents, files }
    }
}

/// Links to all that a page imports. Named at once, the files load side by side.
fn links(files: &BTreeMap<String, File>, module: &str) -> String {
    let mut paths = vec!["main.js".to_owned(), module.to_owned()];
    let mut next = 0;
    while let Some(path) = paths.get(next) {
        for import in files.get(path).map(|file| file.imports(path)).unwrap_or_default() {
            if !paths.contains(&import) {
                paths.push(import);
            }
        }
        next += 1;
    }
    let link = |path: &String| {
        let relation = if path.ends_with(".css") { "stylesheet" } else { "modulepreload" };
        format!(r#"<link rel="{relation}" href="/web/{{version}}/{path}">"#)
    };
    paths.iter().map(link).collect()
}

/// The path of `relative`, as the module at `from` means it.
fn resolve(from: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

impl File {
    fn read(path: &str) -> Option<File> {
        let (_, content_type) = CONTENT_TYPES.iter().find(|(ending, _)| path.ends_with(ending))?;
        let plain = Folder::get(path)?.data.into_owned().into();
        Some(File { content_type, plain, compressed: OnceLock::new() })
    }

    /// A module's static imports and style sheets. Prettier keeps each in the form read here.
    fn imports(&self, path: &str) -> Vec<String> {
        let import = |line: &str| {
            let quoted = line.split('\'').nth(1)?;
            if line.starts_with("useStyle(") {
                return Some(quoted.to_owned());
            }
            let is_import = line.starts_with("import ") || line.starts_with("} from ");
            is_import.then(|| resolve(path, quoted))
        };
        String::from_utf8_lossy(&self.plain).lines().filter_map(import).collect()
    }
}

fn compress(plain: &[u8]) -> Option<Bytes> {
    let mut compressed = Vec::new();
    GzEncoder::new(plain, Compression::best()).read_to_end(&mut compressed).ok()?;
    Some(compressed.into())
}
