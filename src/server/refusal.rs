//! Every failure as a status and `{"error": reason}`.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{App, LARGEST_BODY};
use crate::api::{Cause, Refusal};

pub(super) struct HttpRefusal(StatusCode, Refusal);

impl HttpRefusal {
    /// A refusal of the HTTP request itself.
    pub(super) fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self(status, Refusal::new(Cause::Invalid, reason))
    }
}

impl From<Refusal> for HttpRefusal {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.cause() {
            Cause::Invalid => StatusCode::BAD_REQUEST,
            Cause::NoTable => StatusCode::CONFLICT,
            Cause::OutOfReach => StatusCode::UNPROCESSABLE_ENTITY,
            Cause::Busy => StatusCode::TOO_MANY_REQUESTS,
            Cause::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
            Cause::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self(status, refusal)
    }
}

impl IntoResponse for HttpRefusal {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

/// A JSON request, whose faults are reported like all others.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = HttpRefusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, HttpRefusal> {
        let Ok(parsed) = timeout(app.patience, Json::from_request(request, app)).await else {
            return Err(HttpRefusal::new(
                StatusCode::REQUEST_TIMEOUT,
                "the request's body did not arrive in time",
            ));
        };
        parsed.map(|Json(body)| Self(body)).map_err(|fault| match fault.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                HttpRefusal::new(status, format!("a request may have at most {} KiB", LARGEST_BODY >> 10))
            }
            StatusCode::UNPROCESSABLE_ENTITY => HttpRefusal::new(StatusCode::BAD_REQUEST, fault.body_text()),
            status => HttpRefusal::new(status, fault.body_text()),
        })
    }
}
