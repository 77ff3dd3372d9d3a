//! `serve`: the web page and its API.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use clap::Args;
use serde_json::json;

use super::context::Context;
use crate::error::{Error, Result};
use crate::registry::{GameName, misnamed_rules_file};
use crate::rules::is_file_name;
use crate::server::Server;

/// Play and explore every game in a web browser
#[derive(Args)]
pub(super) struct Arguments {
    /// Rules files to show first. The page follows their edits
    #[arg(value_name = "FILE.rules")]
    files: Vec<PathBuf>,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8421)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can play, and start solves
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_address)]
    host: IpAddr,
    /// Also answer to this host name; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
}

fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an IP address, such as 127.0.0.1, or 0.0.0.0 for all")
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let server = Server::bind((self.host, self.port).into()).map_err(|error| match error {
            Error::Io { action, source } if source.kind() == ErrorKind::AddrInUse => {
                let advice = "the port is in use; choose another with --port, or any free one with --port 0";
                Error::Io { action, source: io::Error::new(ErrorKind::AddrInUse, advice) }
            }
            other => other,
        })?;
        let server = self.allow_host.iter().fold(server, |server, name| server.allow_host(name));
        let server = self.files.iter().try_fold(server, |server, path| {
            let name = path.to_string_lossy();
            let is_misnamed = !is_file_name(&GameName::parse(&name)?.game);
            let misnamed = is_misnamed.then(|| misnamed_rules_file(&name)).flatten();
            misnamed.map_or_else(|| server.with_rules_file(path), Err)
        })?;
        let url = server.url();
        context.show(&json!({ "url": url }), || format!("Retrograde is at {url}"))?;
        if !self.host.is_loopback() {
            context.note("Other machines can reach it too, and it asks for no password.");
        }
        context.note("Press Ctrl-C to stop.");
        if self.open
            && let Err(error) = open_browser(&url)
        {
            context.note(&format!("No browser could be opened ({error}); go to that address by hand."));
        }
        context.work(|job| server.run(context.registry.clone(), context.store.clone(), job))
    }
}

fn open_browser(url: &str) -> io::Result<()> {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let mut child = Command::new(opener).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
    // It may last as long as the browser does.
    std::thread::spawn(move || child.wait());
    Ok(())
}
