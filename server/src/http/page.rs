//! The web page's files, which are part of the binary.

use std::collections::BTreeMap;
use std::io::Read;
use std::net::IpAddr;
use std::sync::{LazyLock, OnceLock};

use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::GzEncoder;
use hyper::StatusCode;
use hyper::header::{self, HeaderValue};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::{Response, response};

const CONTENT_TYPES: [(&str, &str); 3] = [
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// The folder of the editor of games, which is fetched only by those who open it.
const EDITOR: &str = "invent/";

static PAGE: LazyLock<Page> = LazyLock::new(Page::gather);

#[derive(Embed)]
#[folder = "web"]
struct Folder;

struct Page {
    /// A digest of all the files. It is part of their paths, so browsers may keep them for ever.
    version: String,
    index: String,
    files: BTreeMap<String, File>,
}

struct File {
    content_type: &'static str,
    plain: Bytes,
    compressed: OnceLock<Option<Bytes>>,
}

/// The one document, which reads its own address to know what to show.
pub fn index(shared_address: Option<IpAddr>) -> Response {
    let shared_host = shared_address.map(super::host_text).unwrap_or_default();
    let html = PAGE.index.replace("{shared-host}", &shared_host);
    response(StatusCode::OK, "text/html; charset=utf-8", html.into())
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

        // Named at once, the modules load side by side and not one import after another.
        let preloads: String = files
            .keys()
            .filter(|path| path.ends_with(".js") && !path.starts_with(EDITOR))
            .map(|path| format!(r#"<link rel="modulepreload" href="/web/{{version}}/{path}">"#))
            .collect();
        let index = Folder::get("index.html").map(|file| file.data).unwrap_or_default();
        let index = String::from_utf8_lossy(&index)
            .replace("<!-- modules -->", &preloads)
            .replace("{version}", &version);
        Page { version, index, files }
    }
}

impl File {
    fn read(path: &str) -> Option<File> {
        let (_, content_type) = CONTENT_TYPES.iter().find(|(ending, _)| path.ends_with(ending))?;
        let plain = Folder::get(path)?.data.into_owned().into();
        Some(File { content_type, plain, compressed: OnceLock::new() })
    }
}

fn compress(plain: &[u8]) -> Option<Bytes> {
    let mut compressed = Vec::new();
    GzEncoder::new(plain, Compression::best()).read_to_end(&mut compressed).ok()?;
    Some(compressed.into())
}
