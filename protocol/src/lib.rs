//! Messages and codecs.
