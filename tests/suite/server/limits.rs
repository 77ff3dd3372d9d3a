//! What a client cannot make the server hold: connections and memory.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use retrograde::server::Server;
use retrograde::{Job, Store};
use serde_json::json;

use super::Site;

#[test]
fn a_client_that_stalls_is_cut_off() {
    let (folder, job) = (tempfile::tempdir().unwrap(), Job::new());
    let server = Server::bind(([127, 0, 0, 1], 0).into()).unwrap().with_patience(Duration::from_millis(500));
    let (address, store, stop) = (server.address(), Store::new(folder.path()), job.clone());
    let serving = std::thread::spawn(move || server.run(retrograde::games::built_in(), store, &job));
    let post = "POST /api/position HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n";
    let cases = [
        (String::new(), ""),
        (post.to_owned(), ""),
        (format!("{post}content-length: 14\r\n\r\n{{"), "HTTP/1.1 408"),
        (format!("{post}content-length: 14\r\n\r\n{{\"game\":\"mnk\"}}"), "HTTP/1.1 200"),
    ];
    for (sent, expected) in cases {
        let mut connection = TcpStream::connect(address).unwrap();
        connection.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        connection.write_all(sent.as_bytes()).unwrap();
        let mut answer = String::new();
        connection.read_to_string(&mut answer).expect("the server closes the connection");
        assert!(answer.starts_with(expected), "{answer}");
    }
    stop.cancel();
    serving.join().unwrap().unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn variants_with_large_indexes_stay_within_the_memory() {
    let site = Site::new(&["--memory", "64M", "--threads", "2"]);
    for options in ["", ",misere=true", ",drop=guarded", ",uncover=instant", ",reserve=nested"] {
        site.ask("table", json!({ "game": format!("gobblers:side=6,sizes=1{options}") }));
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", site.server.process.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(kibibytes < 64 << 10, "{peak}");
}
