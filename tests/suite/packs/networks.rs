//! `pack add` on a network that has a proxy, or a certificate authority of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::{pack_with, zip_of};
use crate::common::{Ran, Sandbox};

const SETTINGS: [&str; 6] =
    ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR"];

type Authority = CertifiedIssuer<'static, KeyPair>;

fn authority(name: &str) -> Authority {
    let mut certificate = CertificateParams::default();
    certificate.distinguished_name.push(DnType::CommonName, name);
    certificate.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    CertifiedIssuer::self_signed(certificate, KeyPair::generate().unwrap()).unwrap()
}

fn skip_request(stream: impl Read) {
    BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).for_each(drop);
}

/// Starts a server on loopback that answers every HTTPS request with the pack `name`, and gives its address.
/// It is also a proxy that inspects traffic: after a `CONNECT`, it answers in the site's place.
#[expect(deprecated, reason = "rhaid is built with ring alone")]
fn serve(name: &str, authority: &Authority) -> String {
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, authority);
    let key = PrivatePkcs8KeyDer::from(key.serialize_der());
    let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate.unwrap().into()], key.into()).unwrap());
    let zip = zip_of([("pack.yaml", &*pack_with("", "").replace("crypt", name))]);
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut stream in server.incoming().flatten() {
            let mut first = [0];
            if stream.peek(&mut first).is_ok() && first == *b"C" {
                skip_request(&stream);
                stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            }
            let mut stream = StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream);
            skip_request(&mut stream);
            let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", zip.len());
            let _refused = stream.write_all(&[head.as_bytes(), &zip].concat()).and_then(|()| stream.flush());
        }
    });
    address
}

/// With these of the [`SETTINGS`], and no others.
fn add(sandbox: &Sandbox, site: &str, settings: &[(&str, &str)]) -> Ran {
    let mut command = sandbox.command(&["pack", "add", "--replace", &format!("https://{site}/pack.zip")]);
    for name in SETTINGS {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    Ran::of(command.envs(settings.iter().copied()))
}

#[test]
fn a_schools_own_certificate_is_trusted_once_it_is_named() {
    let (sandbox, school) = (Sandbox::new(), authority("School"));
    sandbox.write("trusted/school.pem", school.pem()).write("other.pem", authority("Other").pem());
    sandbox.write("notes.txt", "no certificate");
    let site = serve("crypt", &school);
    let with = |name, value| add(&sandbox, &site, &[("NO_PROXY", "*"), (name, value)]);
    add(&sandbox, &site, &[("NO_PROXY", "*")]).exits(2).says("set SSL_CERT_FILE");
    with("SSL_CERT_FILE", "other.pem").exits(2).says("set SSL_CERT_FILE");
    with("SSL_CERT_FILE", "gone.pem").exits(2).says("no certificate could be read from gone.pem");
    with("SSL_CERT_FILE", "notes.txt").exits(2).says("no certificate could be read from notes.txt");
    with("SSL_CERT_FILE", "trusted/school.pem").exits(0).says("Installed crypt");
    with("SSL_CERT_DIR", "trusted").exits(0).says("Replaced crypt");
}

#[test]
fn a_proxy_is_used_unless_the_site_is_exempt() {
    let (sandbox, school) = (Sandbox::new(), authority("School"));
    sandbox.write("school.pem", school.pem());
    let (site, proxy) = (serve("direct", &school), serve("inspected", &school));
    let through = |proxy: &str, exempt| {
        let proxy = format!("http://ada:secret@{proxy}");
        add(
            &sandbox,
            &site,
            &[("SSL_CERT_FILE", "school.pem"), ("HTTPS_PROXY", &proxy), ("NO_PROXY", exempt)],
        )
    };
    through(&proxy, "example.org").exits(0).says("Installed inspected");
    through(&proxy, "127.0.0.1").exits(0).says("Installed direct");

    let rude = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = rude.local_addr().unwrap().to_string();
    std::thread::spawn(move || rude.incoming().for_each(drop));
    let ran = through(&address, "example.org").exits(2).says(&format!("the proxy {address}"));
    assert!(!ran.stderr.contains("secret"), "{ran:?}");
}
