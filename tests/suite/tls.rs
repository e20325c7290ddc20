//! `wss://`, through a proxy that ends TLS as a reverse proxy would.

use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;

use crate::support::{Running, Server};

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_game_is_played_over_tls_but_only_with_a_trusted_certificate() {
    let server = Server::start();
    let [own, strangers] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but needs no cmake")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(
            vec![own.cert.der().clone()],
            own.signing_key.serialize_der().try_into().unwrap(),
        )
        .unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("wss://{}", listener.local_addr().unwrap());
    let (acceptor, behind) = (TlsAcceptor::from(Arc::new(config)), server.address.clone());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            if let Ok(mut client) = acceptor.accept(client).await {
                let mut server = TcpStream::connect(&behind).await.unwrap();
                let _ = tokio::io::copy_bidirectional(&mut client, &mut server).await;
            }
        }
    });

    let play_trusting = |certificate: String| {
        let roots = server.path("roots.pem");
        std::fs::write(&roots, certificate).unwrap();
        let mut command = server
            .command("ada", &["play", "sticks", "--agent", "random", "--json", "--server", &url]);
        command.env("SSL_CERT_FILE", roots).env_remove("SSL_CERT_DIR");
        Running::spawn(command).finish()
    };
    play_trusting(strangers.cert.pem()).assert_fails(1, "SSL_CERT_FILE");
    assert_eq!(play_trusting(own.cert.pem()).objects(), server.records("sticks"));
    assert_eq!(server.records("sticks").len(), 1);
}
