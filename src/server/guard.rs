//! Keeps other sites out. A page elsewhere can make a browser send requests here, and by pointing its
//! own name at this address, even read the answers. The first shows in `Origin`, the second in `Host`.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::HttpRefusal;
use crate::text::quoted;

/// Reports bring their styles and images inline. Nothing may bring a script.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// The hosts that a request may be addressed to. Any port will do, since a tunnel changes it.
pub(super) struct Hosts {
    bound: IpAddr,
    names: Vec<String>,
}

impl Hosts {
    pub(super) fn new(bound: IpAddr, names: Vec<String>) -> Self {
        Self { bound, names }
    }

    fn includes(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host().trim_matches(['[', ']']).to_lowercase();
        let is_ours = |ip: IpAddr| ip.is_loopback() || ip == self.bound || self.bound.is_unspecified();
        name == "localhost" || self.names.contains(&name) || name.parse().is_ok_and(is_ours)
    }

    fn objection(&self, headers: &HeaderMap) -> Option<String> {
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let hosts: Vec<String> = headers.get_all(HOST).iter().map(text).collect();
        let [host] = hosts.as_slice() else { return Some("a request needs one Host header".into()) };
        if !self.includes(host) {
            return Some(format!(
                "the host {} is not this server; `serve --allow-host` adds a name",
                quoted(host)
            ));
        }
        let is_own = |origin: &String| {
            origin.split_once("://").is_some_and(|(scheme, rest)| {
                matches!(scheme, "http" | "https") && rest.eq_ignore_ascii_case(host)
            })
        };
        let foreign = headers.get_all(ORIGIN).iter().map(text).find(|origin| !is_own(origin))?;
        Some(format!("a page from {} may not use this server", quoted(&foreign)))
    }
}

pub(super) async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.objection(request.headers()) {
        Some(reason) => HttpRefusal::new(StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
