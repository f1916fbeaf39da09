//! One file from the web, by way of redirects and the cookies that they set.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ureq::http::header::{COOKIE, LOCATION, SET_COOKIE};
use ureq::http::{Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};

use crate::core::error::{Error, Result};
use crate::core::pack::archive;

pub const TIME_LIMIT: Duration = Duration::from_secs(120);
const MOST_REDIRECTS: usize = 10;

/// The body at `url`, which may be as large as a pack's zip.
pub fn download(url: &str) -> Result<Vec<u8>> {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds far more easily than aws-lc"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let limit = archive::MAX_ZIP_BYTES as u64;
    let body = get(url).and_then(|mut response| response.body_mut().with_config().limit(limit).read_to_vec());
    body.map_err(|error| {
        let help = match error {
            ureq::Error::BodyExceedsLimit(_) => return Error::input(archive::too_large(url)),
            ureq::Error::StatusCode(401 | 403) | ureq::Error::TooManyRedirects => {
                "if you have to sign in there, download the pack in a browser, and add that file".to_owned()
            }
            _ if is_unknown_issuer(&error) => certificate_help(),
            _ => connection_help(url),
        };
        Error::input(format!("can't download {url}: {error}; {help}"))
    })
}

/// A school that inspects traffic puts its own root in the system's store, or in `SSL_CERT_FILE`. Mozilla's
/// are added because Windows fetches most roots only on demand, and a container may have none.
fn trusted_roots() -> RootCerts {
    let local = rustls_native_certs::load_native_certs().certs;
    let all = local.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    all.map(|root| Certificate::from_der(root).to_owned()).into()
}

fn is_unknown_issuer(error: &ureq::Error) -> bool {
    let cause = match error {
        ureq::Error::Rustls(cause) => Some(cause),
        ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    matches!(cause, Some(rustls::Error::InvalidCertificate(rustls::CertificateError::UnknownIssuer)))
}

fn certificate_help() -> String {
    let is_empty =
        |file: &PathBuf| rustls_native_certs::load_certs_from_paths(Some(file), None).certs.is_empty();
    match std::env::var_os("SSL_CERT_FILE").map(PathBuf::from).filter(is_empty) {
        Some(file) => {
            format!("no certificate could be read from {}; set SSL_CERT_FILE to a PEM file", file.display())
        }
        None => "if your network inspects traffic, set SSL_CERT_FILE to a PEM file of its certificate, \
                 or download the pack in a browser and add that file"
            .to_owned(),
    }
}

/// Names the proxy, which the user may not know of, without its password.
fn connection_help(url: &str) -> String {
    match Proxy::try_from_env().filter(|proxy| !url.parse().is_ok_and(|uri| proxy.is_no_proxy(&uri))) {
        Some(proxy) => {
            format!("check the address, your connection and the proxy {}:{}", proxy.host(), proxy.port())
        }
        None => "check the address and your connection".to_owned(),
    }
}

/// Follows redirects itself, since ureq's own support for cookies would lengthen the build.
fn get(url: &str) -> Result<Response<Body>, ureq::Error> {
    let tls = TlsConfig::builder().root_certs(trusted_roots()).build();
    let agent = Agent::from(Agent::config_builder().max_redirects(0).tls_config(tls).build());
    let (deadline, mut url, mut cookies) = (Instant::now() + TIME_LIMIT, url.to_owned(), Cookies::default());
    for _ in 0..=MOST_REDIRECTS {
        let uri: Uri = url.replace(' ', "%20").parse().map_err(|_| ureq::Error::BadUri(url))?;
        let time_left = deadline.saturating_duration_since(Instant::now());
        let mut request = agent.get(&uri).config().timeout_global(Some(time_left)).build();
        if let Some(cookies) = cookies.header_for(&uri) {
            request = request.header(COOKIE, cookies);
        }
        let response = request.call()?;
        let headers = response.headers();
        let Some(location) = headers.get(LOCATION).filter(|_| response.status().is_redirection()) else {
            return Ok(response);
        };
        headers
            .get_all(SET_COOKIE)
            .iter()
            .flat_map(|line| line.to_str())
            .for_each(|line| cookies.set(&uri, line));
        url = resolve(&uri, &String::from_utf8_lossy(location.as_bytes()));
    }
    Err(ureq::Error::TooManyRedirects)
}

/// Where a redirect from `base` to `location` leads.
fn resolve(base: &Uri, location: &str) -> String {
    let scheme = base.scheme_str().unwrap_or_default();
    let site = format!("{scheme}://{}", base.authority().map_or("", |authority| authority.as_str()));
    let has_scheme = location.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
    match location.as_bytes() {
        _ if has_scheme => location.to_owned(),
        [b'/', b'/', ..] => format!("{scheme}:{location}"),
        [b'/', ..] => format!("{site}{location}"),
        [b'?', ..] => format!("{site}{}{location}", base.path()),
        _ => {
            let (mut folder, mut rest) = (parent(base.path()), location);
            while let Some((dots @ ("." | ".."), after)) = rest.split_once('/') {
                (folder, rest) = (if dots == ".." { parent(folder) } else { folder }, after);
            }
            format!("{site}{folder}/{rest}")
        }
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// They last for one download, so their paths and dates are ignored.
#[derive(Default)]
struct Cookies(Vec<Cookie>);

struct Cookie {
    name: String,
    value: String,
    host: String,
    includes_subdomains: bool,
    needs_https: bool,
}

impl Cookies {
    /// Takes in a `Set-Cookie` header that came from `uri`.
    fn set(&mut self, uri: &Uri, header: &str) {
        let mut parts = header.split(';').map(str::trim);
        let Some((name, value)) = parts.next().and_then(|first| first.split_once('=')) else { return };
        let attributes: Vec<String> = parts.map(str::to_lowercase).collect();
        let domain = attributes.iter().find_map(|attribute| attribute.strip_prefix("domain="));
        let cookie = Cookie {
            name: name.to_owned(),
            value: value.to_owned(),
            host: domain.map_or_else(|| host_of(uri), |domain| domain.trim_start_matches('.').to_owned()),
            includes_subdomains: domain.is_some_and(|domain| domain.trim_matches('.').contains('.')),
            needs_https: attributes.iter().any(|attribute| attribute == "secure"),
        };
        // A site may set cookies for itself and the domains above it, and for no other.
        if cookie.is_for(&host_of(uri)) {
            self.0.retain(|old| (&old.name, &old.host) != (&cookie.name, &cookie.host));
            self.0.push(cookie);
        }
    }

    fn header_for(&self, uri: &Uri) -> Option<String> {
        let (host, is_https) = (host_of(uri), uri.scheme_str() == Some("https"));
        let sent = self.0.iter().filter(|cookie| cookie.is_for(&host) && (is_https || !cookie.needs_https));
        let pairs: Vec<String> = sent.map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }
}

impl Cookie {
    fn is_for(&self, host: &str) -> bool {
        host == self.host || self.includes_subdomains && host.ends_with(&format!(".{}", self.host))
    }
}

fn host_of(uri: &Uri) -> String {
    uri.host().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cookie_goes_back_only_to_the_site_that_set_it() {
        let mut cookies = Cookies::default();
        for header in [
            "own=1",
            "own=2; Path=/; HttpOnly",
            "wide=3; Domain=.Example.org; Secure",
            "other=4; Domain=example.com",
            "all=5; Domain=org",
        ] {
            cookies.set(&Uri::from_static("https://share.example.org/a"), header);
        }
        let sent = |url| cookies.header_for(&Uri::from_static(url)).unwrap_or_default();
        assert_eq!(sent("https://share.example.org/b"), "own=2; wide=3");
        assert_eq!(sent("http://share.example.org/b"), "own=2");
        assert_eq!(sent("https://files.example.org/"), "wide=3");
        assert_eq!(["https://example.com/", "https://notexample.org/"].map(sent), ["", ""]);
    }

    #[test]
    fn a_location_may_be_relative() {
        let base = Uri::from_static("https://example.org/a/b/c?d");
        for (location, url) in [
            ("http://example.com/x", "http://example.com/x"),
            ("//example.com/x", "https://example.com/x"),
            ("/x?to=http://y", "https://example.org/x?to=http://y"),
            ("?x", "https://example.org/a/b/c?x"),
            ("./x", "https://example.org/a/b/x"),
            ("../../../x/y", "https://example.org/x/y"),
        ] {
            assert_eq!(resolve(&base, location), url);
        }
    }
}
