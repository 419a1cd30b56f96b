//! What a server counts for Prometheus. No label holds anything that a caller chose.

use prometheus_client::{
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Metric, Registry},
};

use crate::{App, Error, Result, jobs, relay};

/// A metric with one label, whose values are named in the code.
#[derive(Clone)]
pub struct Labelled<M>(&'static str, Family<[(&'static str, &'static str); 1], M>);

impl<M: Clone> Labelled<M> {
    pub fn of(&self, value: &'static str) -> M {
        self.1.get_or_create_owned(&[(self.0, value)])
    }
}

pub struct Metrics {
    registry: Registry,
    pub request_seconds: Labelled<Histogram>,
    pub errors: Labelled<Counter>,
    pub sockets: Gauge,
    pub(crate) sql_statements: Counter,
    pub(crate) order_events: Labelled<Counter>,
    pub(crate) batch_commands: Histogram,
    pub(crate) batch_seconds: Histogram,
    pub(crate) catalog_loads: Counter,
    pub(crate) tickets: Labelled<Counter>,
    pub(crate) jobs: Labelled<Counter>,
    parked_jobs: Gauge,
    relay_backlog: Gauge,
    up: Labelled<Gauge>,
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.000_25, 2.0, 16))
}

struct Builder(Registry);

impl Builder {
    fn add<M: Metric + Clone>(&mut self, name: &str, help: &str, metric: M) -> M {
        self.0.register(name, help, metric.clone());
        metric
    }

    fn labelled<M>(&mut self, name: &str, label: &'static str, help: &str, new: fn() -> M) -> Labelled<M>
    where
        Family<[(&'static str, &'static str); 1], M>: Metric + Clone,
    {
        Labelled(label, self.add(name, help, Family::new_with_constructor(new)))
    }
}

impl Default for Metrics {
    fn default() -> Self {
        let mut all = Builder(Registry::with_prefix("canteen"));
        let sizes = Histogram::new(exponential_buckets(1.0, 2.0, 9));
        Self {
            request_seconds: all.labelled(
                "request_seconds",
                "kind",
                "Time to answer a menu, query or mutation",
                seconds,
            ),
            errors: all.labelled("errors", "code", "Top-level errors sent to clients", Counter::default),
            sockets: all.add("sockets", "Open WebSockets", Gauge::default()),
            sql_statements: all.add(
                "sql_statements",
                "Statements sent to the database, polling apart",
                Counter::default(),
            ),
            order_events: all.labelled(
                "order_events",
                "kind",
                "Order events committed by this server",
                Counter::default,
            ),
            batch_commands: all.add("batch_commands", "Commands written in one transaction", sizes),
            batch_seconds: all.add("batch_seconds", "Time to write one batch", seconds()),
            catalog_loads: all.add("catalog_loads", "Catalogs read from the database", Counter::default()),
            tickets: all.labelled(
                "tickets",
                "route",
                "Orders that were queued, direct or turned_away",
                Counter::default,
            ),
            jobs: all.labelled("jobs", "outcome", "Job attempts that were done, failed or parked", Counter::default),
            parked_jobs: all.add("parked_jobs", "Jobs waiting for a person, across the fleet", Gauge::default()),
            relay_backlog: all.add(
                "relay_backlog",
                "Events not yet given to RabbitMQ, across the fleet",
                Gauge::default(),
            ),
            up: all.labelled("up", "service", "Whether the database, redis or rabbitmq answers", Gauge::default),
            registry: all.0,
        }
    }
}

/// All metrics, in the OpenMetrics text format.
pub async fn render(app: &App) -> Result<String> {
    let metrics = &app.metrics;
    let services = [
        ("database", Some(app.is_current())),
        ("redis", app.redis.as_ref().map(|redis| redis.is_up())),
        ("rabbitmq", app.broker.as_ref().map(|broker| broker.is_up())),
    ];
    for (service, up) in services {
        up.map(|up| metrics.up.of(service).set(up.into()));
    }
    // The rest must be readable while the database is not, so these keep their last values.
    if let Ok(parked) = app.unless_cut_off(jobs::parked_count(app)).await {
        metrics.parked_jobs.set(parked);
    }
    if let Ok(backlog) = app.unless_cut_off(relay::backlog(app)).await {
        metrics.relay_backlog.set(backlog);
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &metrics.registry).map_err(Error::internal)?;
    Ok(text)
}
