//! Tokens and host keys. Only their hashes are stored.

use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};

use super::VisitorId;

pub type SecretHash = [u8; 32];

const SECRET_BYTES: usize = 16;

/// A new secret of 128 bits from the operating system, in hexadecimal.
pub fn new_secret() -> String {
    let mut bytes = [0; SECRET_BYTES];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random bytes");
    hex::encode(bytes)
}

pub fn is_well_formed(secret: &str) -> bool {
    secret.len() == 2 * SECRET_BYTES && secret.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Small enough for JavaScript's numbers.
pub fn new_visitor_id() -> VisitorId {
    VisitorId(rand::random_range(1..1 << 53))
}

pub fn hash(secret: &str) -> SecretHash {
    Sha256::digest(secret.trim()).into()
}

/// A secret that only the token's holder can have made again, so a retry needs nothing stored.
pub fn derive(token: &str, purpose: &str, key: &str) -> String {
    hex::encode(&hash(&format!("{token}\n{purpose}\n{key}"))[..SECRET_BYTES])
}
