//! Answers the web page's requests with no server, no folder of tables and no plots.
//!
//! ```sh
//! echo 'analysis {"game": "mnk", "moves": "b2"}' | cargo run --example requests --no-default-features --features api
//! ```

use std::error::Error;

use retrograde::api::{self, Api, MemoryTables};
use serde_json::{Value, from_str, json};

fn answer(api: &Api, line: &str) -> Result<Value, Box<dyn Error>> {
    let (name, body) = line.split_once(' ').unwrap_or((line, ""));
    Ok(match name {
        "games" => json!(api::games(api)),
        "position" => json!(api::position(api, &from_str(body)?)?),
        "analysis" => json!(api::analysis(api, &from_str(body)?, &api.job())?),
        "move" => json!(api::choose(api, &from_str(body)?, &api.job())?),
        "review" => json!(api::review(api, &from_str(body)?, &api.job())?),
        _ => return Err("begin the line with games, position, analysis, move or review".into()),
    })
}

fn main() -> std::io::Result<()> {
    let api = Api::new(retrograde::games::built_in(), MemoryTables::default(), 256 << 20);
    for line in std::io::stdin().lines() {
        println!("{}", answer(&api, &line?).unwrap_or_else(|error| json!({ "error": error.to_string() })));
    }
    Ok(())
}
