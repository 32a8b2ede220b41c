//! Serves a desk on loopback, to whoever has its address.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;

use super::desk::Desk;
use crate::stop::{Stop, unless_it_panics};

/// That is room for a comment on each of many thousands of students.
const MOST_BYTES: usize = 32 << 20;
const TEXT: &str = "text/plain; charset=utf-8";

/// A port on loopback, and the secret that opens it.
pub struct Server {
    listener: TcpListener,
    gate: Gate,
}

struct Gate {
    port: u16,
    /// The one path that is served. Other users of this machine can reach the port, but not guess this.
    path: String,
}

impl Server {
    /// With port 0, the system chooses one.
    pub fn bind(port: u16) -> Result<Self, Stop> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            Stop::Usage(format!("cannot use port {port}: {error}. Choose another --port"))
        })?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| Stop::Fault(error.to_string()))?;
        let path = format!("/{:032x}/", u128::from_le_bytes(secret));
        Ok(Self { gate: Gate { port: listener.local_addr()?.port(), path }, listener })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}{}", Ipv4Addr::LOCALHOST, self.gate.port, self.gate.path)
    }

    /// Answers one request at a time, until the process is ended.
    pub fn serve(self, desk: Desk) -> io::Result<Infallible> {
        let state = Arc::new((self.gate, Mutex::new(desk)));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                // A browser can give up on a connection before it is taken.
                let (stream, state) = match listener.accept().await {
                    Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => continue,
                    accepted => (accepted?.0, state.clone()),
                };
                let _ = stream.set_nodelay(true);
                let service = service_fn(move |request| {
                    let state = state.clone();
                    async move { Ok::<_, Infallible>(respond(&state.0, &state.1, request).await) }
                });
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

impl Gate {
    /// Another site could reach the port under a name of its own, or send a form to it. Its name
    /// then shows in `Host` or in `Origin`.
    fn admits(&self, request: &Request<Incoming>) -> bool {
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or("?"));
        let host = text(header::HOST).unwrap_or_default();
        let is_own_host =
            ["127.0.0.1", "localhost"].iter().any(|it| host == format!("{it}:{}", self.port));
        let is_own_origin = match text(header::ORIGIN) {
            Some(origin) => origin.strip_prefix("http://") == Some(host),
            None => request.method() == Method::GET,
        };
        // Hashes are compared in constant time.
        let has_secret =
            blake3::hash(request.uri().path().as_bytes()) == blake3::hash(self.path.as_bytes());
        is_own_host && is_own_origin && has_secret
    }
}

async fn respond(
    gate: &Gate,
    desk: &Mutex<Desk>,
    request: Request<Incoming>,
) -> Response<Full<Bytes>> {
    let desk = || desk.lock().unwrap_or_else(PoisonError::into_inner);
    if !gate.admits(&request) {
        let advice = "open the address that `markwell mark` printed when it was last started";
        return reply(StatusCode::FORBIDDEN, TEXT, advice.to_owned());
    } else if request.method() == Method::GET {
        return reply(StatusCode::OK, "text/html; charset=utf-8", desk().page());
    }
    let body = Limited::new(request.into_body(), MOST_BYTES).collect().await;
    let ask = body.and_then(|body| Ok(serde_json::from_slice(&body.to_bytes())?));
    let answer = ask
        .map_err(|error| Stop::Usage(error.to_string()))
        .and_then(|ask| unless_it_panics(|| desk().answer(ask)).map_err(Stop::Fault)?);
    match answer {
        Ok(value) => reply(StatusCode::OK, "application/json", value.to_string()),
        Err(Stop::Usage(why)) => reply(StatusCode::BAD_REQUEST, TEXT, why),
        Err(fault) => reply(StatusCode::INTERNAL_SERVER_ERROR, TEXT, fault.to_string()),
    }
}

fn reply(status: StatusCode, kind: &'static str, body: String) -> Response<Full<Bytes>> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}
