//! HTTP/1 connections, each closed once its client has kept it waiting too long.

use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

/// Serves every connection that comes. `axum::serve` would, but it sets no timeouts.
pub(super) async fn serve(mut listener: TcpListener, router: Router, patience: Duration) {
    let mut http = http1::Builder::new();
    // This timer also runs while an open connection waits for its next request.
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // A connection that refuses this is only slower.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(patience));
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    }
}
