//! Carries a trace from one process to another, as a W3C `traceparent`. With no exporter set up it does nothing.

use std::collections::HashMap;

use opentelemetry::propagation::TextMapPropagator;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

pub const HEADER: &str = "traceparent";

pub fn current() -> Option<String> {
    let mut carrier = HashMap::new();
    TraceContextPropagator::new().inject_context(&Span::current().context(), &mut carrier);
    carrier.remove(HEADER)
}

/// Makes `span`, which must not have been entered yet, part of the trace that `parent` names.
pub fn follow(span: Span, parent: Option<&str>) -> Span {
    if let Some(parent) = parent {
        let carrier = HashMap::from([(HEADER.to_owned(), parent.to_owned())]);
        // It fails only if no exporter is set up.
        let _ = span.set_parent(TraceContextPropagator::new().extract(&carrier));
    }
    span
}
