//! A file's bytes as text.

/// Reads UTF-8, or UTF-16 after its byte order mark as Windows writes it. Every line then ends in `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
