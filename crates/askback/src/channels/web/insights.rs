//! The insights over HTTP, for owners: the page's figures, and Prometheus's.

use askback_runtime::insights::{Period, Report, ThresholdAdvice};
use axum::{
    Extension, Json,
    extract::{Query, State, rejection::QueryRejection},
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};

use crate::http::{Problem, Shared, Visitor};

pub(super) fn only_owners(visitor: &Visitor) -> Result<(), Problem> {
    match visitor.is_owner {
        true => Ok(()),
        false => Err(Problem::new(StatusCode::FORBIDDEN, "This is for owners only. `--owner` names them.")),
    }
}

fn parse(period: Result<Query<Period>, QueryRejection>) -> Result<Period, Problem> {
    period.map(|Query(period)| period).map_err(|_| Problem::bad_request("`days` must be a whole number."))
}

pub(super) async fn report(
    State(shared): State<Shared>,
    Extension(visitor): Extension<Visitor>,
    period: Result<Query<Period>, QueryRejection>,
) -> Result<Json<Report>, Problem> {
    only_owners(&visitor)?;
    Ok(Json(shared.agent.runtime.insights(&parse(period)?).await?))
}

pub(super) async fn thresholds(
    State(shared): State<Shared>,
    Extension(visitor): Extension<Visitor>,
    period: Result<Query<Period>, QueryRejection>,
) -> Result<Json<Vec<ThresholdAdvice>>, Problem> {
    only_owners(&visitor)?;
    Ok(Json(shared.agent.runtime.threshold_advice(&parse(period)?).await?))
}

pub(super) async fn metrics(
    State(shared): State<Shared>,
    Extension(visitor): Extension<Visitor>,
) -> Result<impl IntoResponse, Problem> {
    only_owners(&visitor)?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], shared.agent.runtime.metrics().await))
}
