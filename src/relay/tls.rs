//! TLS for connections to a relay, using the system's trusted certificates.

use std::error::Error;
use std::io::{Read, Write};
use std::net::TcpStream;

/// A plain or TLS byte stream.
pub(crate) trait Stream: Read + Write + Send {}
impl<T: Read + Write + Send> Stream for T {}

#[cfg(all(feature = "tls", any(windows, target_os = "macos")))]
pub(crate) fn wrap_in_tls(host: &str, stream: TcpStream) -> Result<Box<dyn Stream>, Box<dyn Error>> {
    Ok(Box::new(native_tls::TlsConnector::new()?.connect(host, stream)?))
}

#[cfg(all(feature = "tls", not(any(windows, target_os = "macos"))))]
#[allow(deprecated, reason = "ring has no post-quantum key exchange, but the provider that has is far longer to build")]
pub(crate) fn wrap_in_tls(host: &str, stream: TcpStream) -> Result<Box<dyn Stream>, Box<dyn Error>> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let builder = rustls::ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth();
    let connection = rustls::ClientConnection::new(config.into(), host.to_owned().try_into()?)?;
    Ok(Box::new(rustls::StreamOwned::new(connection, stream)))
}

#[cfg(not(feature = "tls"))]
pub(crate) fn wrap_in_tls(_: &str, _: TcpStream) -> Result<Box<dyn Stream>, Box<dyn Error>> {
    Err("this build has no TLS; run with --features oxcade/network".into())
}
