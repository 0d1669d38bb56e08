//! HTTP on loopback, and the checks that keep other sites out.

pub mod api;
mod assets;

use crate::store::pace::BEAT;
use api::{Api, ApiCall};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore};

const MOST_HEAD_BYTES: usize = 32 * 1024;
const MOST_BODY_BYTES: usize = 256 * 1024;
const MOST_CONNECTIONS: usize = 128;

/// For the threads that work out answers. The states and plans of the largest domains take megabytes of it.
const STACK_BYTES: usize = 64 << 20;

/// A connection serves one request, and is dropped after this long whatever the browser does.
const CONNECTION_LIFE: Duration = Duration::from_secs(30);

const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Server {
    pub address: SocketAddr,
    stop: Arc<Notify>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(port: u16, api: Arc<Api>) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let (address, stop) = (listener.local_addr()?, Arc::new(Notify::new()));
        let runtime =
            tokio::runtime::Builder::new_current_thread().thread_stack_size(STACK_BYTES).enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let stopped = stop.clone();
        let thread = thread::Builder::new().name("goap-inspect".into()).spawn(move || {
            runtime.spawn(keep_time(api.clone()));
            runtime.spawn(accept(listener, api));
            runtime.block_on(stopped.notified());
            runtime.shutdown_background();
        })?;
        Ok(Self { address, stop, thread: Some(thread) })
    }
}

impl Drop for Server {
    /// Returns once the port is free.
    fn drop(&mut self) {
        self.stop.notify_one();
        self.thread.take().map(JoinHandle::join);
    }
}

async fn keep_time(api: Arc<Api>) {
    loop {
        tokio::time::sleep(BEAT).await;
        api.store.pace.beat();
    }
}

async fn accept(listener: TcpListener, api: Arc<Api>) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The game may be short of file descriptors for a moment.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let connection = tokio::time::timeout(CONNECTION_LIFE, converse(stream, api.clone()));
        tokio::spawn(async move { drop((connection.await, place)) });
    }
}

async fn converse(stream: TcpStream, api: Arc<Api>) -> hyper::Result<()> {
    let service = service_fn(|request| async {
        let refusal = |(status, reason): Refusal| response(status, "text/plain; charset=utf-8", reason.into());
        Ok::<_, Infallible>(route(request, api.clone()).await.unwrap_or_else(refusal))
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false).max_buf_size(MOST_HEAD_BYTES).serve_connection(TokioIo::new(stream), service).await
}

type Refusal = (StatusCode, String);

async fn route(request: Request<Incoming>, api: Arc<Api>) -> Result<Response<Full<Bytes>>, Refusal> {
    if !is_from_own_page(request.headers()) {
        let reason = "the inspector answers only its own page: open it at 127.0.0.1 or localhost";
        return Err((StatusCode::FORBIDDEN, reason.into()));
    }
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/api") => {
            let answer = api.handle(read(request).await?).await;
            Ok(response(
                StatusCode::OK,
                "application/json",
                answer.map_err(|why| (StatusCode::BAD_REQUEST, why))?.into(),
            ))
        }
        (&Method::GET | &Method::HEAD, path) => {
            let (kind, text) =
                assets::find(path).ok_or((StatusCode::NOT_FOUND, "no such file: the page is at /".into()))?;
            Ok(response(StatusCode::OK, kind, text.into()))
        }
        _ => Err((StatusCode::METHOD_NOT_ALLOWED, "the page is at /, and takes GET".into())),
    }
}

/// A foreign `Host` is another site's name made to point here. The port may differ, as through a tunnel.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter();
    let (Some(Ok(host)), None) = (hosts.next().map(|host| Authority::try_from(host.as_bytes())), hosts.next()) else {
        return false;
    };
    let is_loopback = ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| host.host().eq_ignore_ascii_case(name));
    let own_origin = format!("http://{host}");
    is_loopback && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
}

async fn read(request: Request<Incoming>) -> Result<ApiCall, Refusal> {
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, format!("a request may have at most {MOST_BODY_BYTES} bytes"));
    if request.body().size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let body = Limited::new(request.into_body(), MOST_BODY_BYTES).collect().await.map_err(|_| too_large())?;
    serde_json::from_slice(&body.to_bytes()).map_err(|error| (StatusCode::BAD_REQUEST, format!("bad request: {error}")))
}

fn response(status: StatusCode, kind: &'static str, body: Bytes) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
