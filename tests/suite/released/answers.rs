//! Each command and route still gives the JSON that the release gave, new fields aside.
//!
//! The fixtures hold one exchange a line, and are played in order. Where an answer may change, as prose,
//! paths, times and estimates do, they give its shape:
//!
//! | written | stands for |
//! | --- | --- |
//! | `"<string>"`, `"<number>"`, `"<boolean>"`, `"<list>"`, `"<any>"` | any value of that type |
//! | `{"<each>": item}` | a list whose items all fit `item` |
//! | `{"<among>": [item, …]}` | a list that has these items, and maybe more |

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::User;

fn exchanges<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let text = std::fs::read_to_string(super::fixture(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Says where `found` first departs from what was released.
fn compare(released: &Value, found: &Value) -> Result<(), String> {
    let fits = match (released, found) {
        (Value::Object(fields), Value::Array(items)) if fields.contains_key("<each>") => {
            return items.iter().try_for_each(|item| compare(&fields["<each>"], item));
        }
        (Value::Object(fields), Value::Array(items)) if fields.contains_key("<among>") => {
            let is_lost = |wanted: &&Value| items.iter().all(|item| compare(wanted, item).is_err());
            let lost = fields["<among>"].as_array().unwrap().iter().find(is_lost);
            return lost.map_or(Ok(()), |lost| Err(format!(" has nothing like {lost}")));
        }
        (Value::Object(fields), Value::Object(found)) => {
            return fields.iter().try_for_each(|(name, field)| {
                let found = found.get(name).ok_or(" is missing".to_owned());
                found.and_then(|found| compare(field, found)).map_err(|fault| format!(".{name}{fault}"))
            });
        }
        (Value::Array(items), Value::Array(found)) if items.len() == found.len() => {
            return items.iter().zip(found).enumerate().try_for_each(|(place, (item, found))| {
                compare(item, found).map_err(|fault| format!("[{place}]{fault}"))
            });
        }
        (Value::Number(number), Value::Number(found)) if number.is_f64() => {
            (number.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-9
        }
        _ => match released.as_str() {
            Some("<string>") => found.is_string(),
            Some("<number>") => found.is_number(),
            Some("<boolean>") => found.is_boolean(),
            Some("<list>") => found.is_array(),
            Some("<any>") => true,
            _ => released == found,
        },
    };
    if fits { Ok(()) } else { Err(format!(" was {released}, and is {found}")) }
}

#[test]
fn only_new_fields_and_loose_values_may_differ() {
    let released = json!({"a": [1, null], "b": {"<each>": "<number>"}, "c": {"<among>": ["x"]}});
    compare(&released, &json!({"a": [1, null], "b": [7], "c": ["y", "x"], "new": 0})).unwrap();
    for (found, fault) in [
        (json!({}), ".a is missing"),
        (json!({"a": [1]}), ".a was [1,null], and is [1]"),
        (json!({"a": ["1", null]}), ".a[0] was 1, and is \"1\""),
        (json!({"a": [1, null], "b": [null]}), ".b was \"<number>\", and is null"),
        (json!({"a": [1, null], "b": [], "c": ["y"]}), ".c has nothing like \"x\""),
    ] {
        assert_eq!(compare(&released, &found).unwrap_err(), fault);
    }
}

#[test]
fn commands_answer_as_released() {
    #[derive(Deserialize)]
    struct Exchange {
        arguments: Vec<String>,
        #[serde(default)]
        input: String,
        status: i32,
        answers: Value,
    }
    let (user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let mut faults = Vec::new();
    for Exchange { arguments, input, status, answers } in exchanges("commands.jsonl") {
        let mut command = user.command(&[]);
        command.args(&arguments).arg("--json").current_dir(folder.path()).write_stdin(input);
        let output = command.output().unwrap();
        let printed = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let printed: Vec<Value> = printed.map(Result::unwrap).collect();
        let found = json!({"status": output.status.code(), "answers": printed});
        if let Err(fault) = compare(&json!({"status": status, "answers": answers}), &found) {
            faults.push(format!("{}: {fault}", arguments.join(" ")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[cfg(feature = "server")]
fn routes_answer_as_released() {
    #[derive(Deserialize)]
    struct Exchange {
        route: String,
        request: Option<Value>,
        status: u16,
        answer: Value,
    }
    let site = crate::server::Site::new(&[]);
    let mut faults = Vec::new();
    for Exchange { route, request, status, answer } in exchanges("routes.jsonl") {
        let found = request.as_ref().map_or_else(|| (200, site.get(&route)), |body| site.post(&route, body));
        let found = json!({"status": found.0, "answer": found.1});
        if let Err(fault) = compare(&json!({"status": status, "answer": answer}), &found) {
            faults.push(format!("{route} {}: {fault}", json!(request)));
        }
        if let Some(request) = request.filter(|_| route == "solve") {
            site.settled(request["game"].as_str().unwrap());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
