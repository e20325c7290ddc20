//! Checking the database's certificate as far as its URL asks.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::UrlError;

/// Which certificates to accept.
#[derive(Clone, Copy, Debug)]
pub enum Trust<'a> {
    /// Any. That keeps out those who only listen.
    Anyone,
    /// Those signed by one in this file.
    Signed(&'a str),
    /// The same, if they also name the host.
    Named(&'a str),
    /// Those that name the host and are signed by one of the system's authorities.
    System,
}

#[derive(Debug)]
struct Verifier {
    /// If there are none, nothing is checked.
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

pub fn connector(trust: Trust) -> Result<MakeRustlsConnect, UrlError> {
    let trusted = match trust {
        Trust::Anyone => Vec::new(),
        Trust::Signed(file) | Trust::Named(file) => CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .map_err(|cause| UrlError::Roots(format!("{file}: {cause}")))?,
        Trust::System => rustls_native_certs::load_native_certs().certs,
    };
    if trusted.is_empty() && !matches!(trust, Trust::Anyone) {
        return Err(UrlError::Roots("none was found".into()));
    }
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(trusted.clone());
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no cmake")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Verifier {
        trusted,
        roots,
        checks_name: matches!(trust, Trust::Named(_) | Trust::System),
        algorithms: provider.signature_verification_algorithms,
    };
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(MakeRustlsConnect::new(config))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        // A server's self-signed certificate often is its own root, which rustls would refuse.
        if !self.trusted.is_empty() && !self.trusted.contains(own) {
            let (own, all) = (ParsedCertificate::try_from(own)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(&own, &self.roots, chain, now, all)?;
        }
        if self.checks_name {
            verify_server_name(&ParsedCertificate::try_from(own)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
