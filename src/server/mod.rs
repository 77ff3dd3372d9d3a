//! The web page and its JSON API, for any registry of games: HTTP over the functions of [`crate::api`].
//!
//! ```no_run
//! use retrograde::server::Server;
//!
//! let server = Server::bind(([127, 0, 0, 1], 0).into())?;
//! println!("{}", server.url());
//! server.run(retrograde::games::built_in(), retrograde::Store::per_user(), &retrograde::Job::new())?;
//! # Ok::<(), retrograde::Error>(())
//! ```

mod connections;
mod files;
mod guard;
mod queues;
mod refusal;
mod routes;
mod rules_files;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;

use crate::api::Api;
use crate::error::{Error, Result};
use crate::registry::Registry;
use crate::runtime::Job;
use crate::store::Store;
pub(crate) use files::Page;
use guard::Hosts;
use queues::Queues;
use rules_files::{Games, ServedFile};

const USUAL_PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_BODY: usize = 64 << 10;
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// What all requests share.
struct App {
    api: Api,
    games: Games,
    queues: Queues,
    patience: Duration,
}

/// A server that has its address and is ready to run.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    names: Vec<String>,
    files: Vec<ServedFile>,
    patience: Duration,
}

impl Server {
    /// Listens at `address`. Port 0 takes any free port.
    pub fn bind(address: SocketAddr) -> Result<Self> {
        let failed = |source| Error::Io { action: format!("listen on {address}"), source };
        let listener = TcpListener::bind(address).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { listener, address, names: Vec::new(), files: Vec::new(), patience: USUAL_PATIENCE })
    }

    /// Also answers requests for this host name. Without it, the server answers only to `localhost`
    /// and to the addresses that it listens on.
    #[must_use]
    pub fn allow_host(mut self, name: &str) -> Self {
        self.names.push(name.to_lowercase());
        self
    }

    /// Also serves the game of a rules file, under the file's name and before the registry's games. Each
    /// request gets the rules as they are saved then, or their error. They must be sound now.
    pub fn with_rules_file(mut self, path: &Path) -> Result<Self> {
        self.files.push(ServedFile::open(path, &self.files)?);
        Ok(self)
    }

    /// Sets how long a client may take to send a request's headers or its body, to take an answer, or
    /// to use an open connection again. The default is 30 s.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The front page, as a browser on this machine reaches it.
    pub fn url(&self) -> String {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified());
        format!(
            "http://{}/",
            SocketAddr::new(ip.unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)), self.address.port())
        )
    }

    /// Serves until `job` is cancelled, and then stops all work in hand. A solve may use the job's memory.
    pub fn run(self, registry: Registry, store: Store, job: &Job) -> Result<()> {
        let (games, registry) = Games::new(self.files, registry);
        let app = Arc::new(App {
            api: Api::new(registry, store, job.memory()),
            games,
            queues: Queues::new(),
            patience: self.patience,
        });
        let router = routes::routes()
            .layer(from_fn_with_state(app.clone(), rules_files::follow_edits))
            .fallback(files::serve)
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .layer(from_fn_with_state(Arc::new(Hosts::new(self.address.ip(), self.names)), guard::check))
            .with_state(app.clone());
        let serve = || -> io::Result<()> {
            self.listener.set_nonblocking(true)?;
            let mut builder = tokio::runtime::Builder::new_multi_thread();
            builder.worker_threads(rayon::current_num_threads()).enable_all().build()?.block_on(async {
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                tokio::spawn(connections::serve(listener, router, self.patience));
                while job.check().is_ok() {
                    tokio::time::sleep(CANCEL_CHECK_INTERVAL).await;
                }
                app.api.close();
                Ok(())
            })
        };
        serve().map_err(|source| Error::Io { action: "start the server".into(), source })
    }
}
