//! What every request must pass before it is routed, and the headers that every reply has.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::limits;
use super::server::{Shared, Trust};
use super::visits::{Presence, RequestKind};
use crate::store::Token;

/// A reply in plain text, which tells nothing about the party.
pub type Rebuff = (StatusCode, &'static str);

pub const NO_SUCH_LINK: Rebuff =
    (StatusCode::NOT_FOUND, "This link does not work. Ask whoever keeps the books for yours.");
const FOREIGN: Rebuff = (StatusCode::FORBIDDEN, "Open the link exactly as it was given to you.");
const TOO_LARGE: Rebuff = (StatusCode::PAYLOAD_TOO_LARGE, "That request is too large.");
const TOO_SLOW: Rebuff = (StatusCode::REQUEST_TIMEOUT, "That request took too long to arrive.");
const TOO_MANY: Rebuff =
    (StatusCode::TOO_MANY_REQUESTS, "That is too many requests. Wait a minute.");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(
    State(shared): State<Arc<Shared>>,
    Extension(trust): Extension<Trust>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match admit(&shared, &trust, request).await {
        Ok(request) => next.run(request).await,
        Err(rebuff) => ([(header::CONNECTION, "close")], rebuff).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        // Under `no-referrer`, a browser's own forms would send a null origin.
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Returns the request with its whole body, and with its token among its extensions.
async fn admit(shared: &Shared, trust: &Trust, request: Request) -> Result<Request, Rebuff> {
    let (mut parts, body) = request.into_parts();
    if !is_from_own_page(&parts.headers) {
        return Err(FOREIGN);
    }
    let token = parts.uri.path().split('/').nth(1).and_then(Token::parse);
    let token = token.filter(|&token| shared.table().has_seat_for(token)).ok_or(NO_SUCH_LINK)?;
    trust.earn();

    let is_first = shared.visits.presence(token) == Presence::NotYet;
    let kind = if parts.method == Method::POST { RequestKind::Change } else { RequestKind::Read };
    if !shared.visits.admit(token, kind, Instant::now()) {
        return Err(TOO_MANY);
    }
    if is_first {
        (shared.wake)();
    }

    if body.size_hint().lower() > limits::BODY_BYTES as u64 {
        return Err(TOO_LARGE);
    }
    let body = tokio::time::timeout(limits::SENDING_TIME, to_bytes(body, limits::BODY_BYTES)).await;
    let body = body.map_err(|_| TOO_SLOW)?.map_err(|_| TOO_LARGE)?;
    parts.extensions.insert(token);
    Ok(Request::from_parts(parts, Body::from(body)))
}

/// Another site could point a name of its own at this computer, or send a form here from a player's
/// browser. So the host must be an address, and any origin must be that same host.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
    let [Ok(host)] = hosts[..] else { return false };
    let is_address = |authority: Authority| {
        let name = authority.host();
        name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    };
    let own_origin = format!("http://{host}");
    let is_own =
        |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes());
    !host.contains('@')
        && host.parse().is_ok_and(is_address)
        && headers.get_all(header::ORIGIN).iter().all(is_own)
}
