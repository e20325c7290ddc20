//! The screen against a make-believe server. `INSTA_UPDATE=always cargo test` renews the pictures.

mod bench;
mod pictures;
mod playing;
