//! Logs and traces.

use std::io::{IsTerminal, stderr};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use opentelemetry::trace::TracerProvider;
use opentelemetry_otlp::{SpanExporter, WithExportConfig};
use opentelemetry_sdk::{Resource, trace::SdkTracerProvider};
use tracing::Level;
use tracing_subscriber::{Layer, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt};
use url::Url;

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Args)]
pub struct Telemetry {
    /// What to log: a level, and levels for targets
    #[arg(long, env = "CANTEEN_LOG", default_value = "warn,canteen=info,lapin=off")]
    log: Targets,

    /// How to write the log, which goes to standard error
    #[arg(long, env = "CANTEEN_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,

    /// An OpenTelemetry collector that takes OTLP over HTTP, such as http://127.0.0.1:4318 [default: no traces]
    #[arg(long, env = "CANTEEN_OTLP_URL")]
    otlp_url: Option<Url>,
}

/// Sends the spans that are left when it is dropped.
pub struct Exporting(Option<SdkTracerProvider>);

impl Telemetry {
    pub fn start(&self) -> Result<Exporting> {
        let log = match self.log_format {
            LogFormat::Text => fmt::layer().with_writer(stderr).with_ansi(stderr().is_terminal()).boxed(),
            LogFormat::Json => {
                fmt::layer().with_writer(stderr).json().flatten_event(true).with_current_span(false).boxed()
            }
        };
        let provider = self.otlp_url.as_ref().map(provider).transpose()?;
        let traces = provider.as_ref().map(|provider| {
            let ours = Targets::new().with_target("canteen", Level::DEBUG);
            tracing_opentelemetry::layer().with_tracer(provider.tracer("canteen")).with_filter(ours)
        });
        tracing_subscriber::registry().with(log.with_filter(self.log.clone())).with(traces).init();
        Ok(Exporting(provider))
    }
}

/// Sampling and resource attributes follow OpenTelemetry's own `OTEL_` variables.
fn provider(collector: &Url) -> Result<SdkTracerProvider> {
    ensure!(collector.scheme() == "http", "CANTEEN_OTLP_URL must be the http:// address of a collector nearby");
    let endpoint = format!("{}/v1/traces", collector.as_str().trim_end_matches('/').trim_end_matches("/v1/traces"));
    let exporter = SpanExporter::builder().with_http().with_endpoint(endpoint).build()?;
    let resource = Resource::builder().with_service_name("canteen").build();
    Ok(SdkTracerProvider::builder().with_batch_exporter(exporter).with_resource(resource).build())
}

impl Drop for Exporting {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.take().map(|provider| provider.shutdown()) {
            tracing::warn!(%error, "the last spans were not sent");
        }
    }
}
