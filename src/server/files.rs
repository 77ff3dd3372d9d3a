//! The page's files, which are part of the program.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::refusal::HttpRefusal;
use crate::text::quoted;

#[derive(rust_embed::Embed)]
#[folder = "web/public"]
pub(crate) struct Page;

pub(super) async fn serve(method: Method, uri: Uri) -> Result<Response, HttpRefusal> {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let file = Page::get(path).filter(|_| matches!(method, Method::GET | Method::HEAD)).ok_or_else(|| {
        let reason = format!("there is no {method} {}; /api/openapi.json lists the API", quoted(uri.path()));
        HttpRefusal::new(StatusCode::NOT_FOUND, reason)
    })?;
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok(([(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-cache".into())], file.data).into_response())
}
