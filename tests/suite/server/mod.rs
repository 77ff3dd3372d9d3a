//! The web server, through real HTTP. The page's own tests are in `web/tests`.

mod api;
mod editor;
mod guards;
mod limits;
mod page_fields;
mod refining;
mod rules_files;
mod running;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use running::{Running, client};

/// A server with an empty folder of tables.
pub struct Site {
    server: Running,
    tables: TempDir,
}

impl Site {
    pub fn new(arguments: &[&str]) -> Self {
        let tables = TempDir::new().unwrap();
        Self { server: Running::start(tables.path(), arguments), tables }
    }

    /// The status and body of any request.
    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.server.url));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let mut response = client().run(request.body(body).unwrap()).unwrap();
        (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
    }

    pub fn post(&self, name: &str, body: &Value) -> (u16, Value) {
        let headers = [("content-type", "application/json")];
        let (status, text) = self.send("POST", &format!("api/{name}"), &headers, &body.to_string());
        (status, serde_json::from_str(&text).unwrap())
    }

    pub fn get(&self, name: &str) -> Value {
        serde_json::from_str(&self.send("GET", &format!("api/{name}"), &[], "").1).unwrap()
    }

    /// The answer to a request that must succeed.
    fn ask(&self, name: &str, body: Value) -> Value {
        let (status, answer) = self.post(name, &body);
        assert_eq!(status, 200, "{name} {body}: {answer}");
        answer
    }

    /// The reason for a refusal that must have this status.
    fn refusal(&self, expected: u16, name: &str, body: Value) -> String {
        let (status, answer) = self.post(name, &body);
        assert_eq!(status, expected, "{name} {body}: {answer}");
        answer["error"].as_str().unwrap().to_owned()
    }

    /// The table's status once no solve of it is running.
    pub fn settled(&self, game: &str) -> Value {
        let began = Instant::now();
        loop {
            let status = self.ask("table", json!({ "game": game }));
            if status["state"] != "solving" {
                return status;
            }
            assert!(began.elapsed() < Duration::from_secs(120), "{game} is still being solved");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn solve(&self, game: &str) {
        self.ask("solve", json!({ "game": game }));
        assert_eq!(self.settled(game)["state"], "ready");
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn words(value: &Value) -> Vec<&str> {
    list(value).iter().map(|word| word.as_str().unwrap()).collect()
}
