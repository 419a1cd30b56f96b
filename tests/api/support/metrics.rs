//! A server's Prometheus metrics.

use super::*;

#[derive(Clone)]
pub struct Metrics(pub String);

impl Metrics {
    /// The value of one series, named without `canteen_`; None if it is not there.
    pub async fn find(&self, series: &str) -> Option<f64> {
        let text = Caller::anonymous("").http.get(&self.0).send().await.unwrap().text().await.unwrap();
        text.lines().find_map(|line| line.strip_prefix(&format!("canteen_{series} "))?.parse().ok())
    }

    pub async fn get(&self, series: &str) -> i64 {
        self.find(series).await.unwrap_or_default() as i64
    }

    /// Waits until a service is up, or down, unless the server has none of its kind.
    pub async fn until(&self, service: &str, up: bool) {
        let series = format!("up{{service=\"{service}\"}}");
        eventually(&format!("{series} is {up}"), async || {
            self.find(&series).await.is_none_or(|value| (value > 0.0) == up)
        })
        .await;
    }

    pub async fn until_all_up(&self) {
        for service in ["database", "redis", "rabbitmq"] {
            self.until(service, true).await;
        }
    }

    pub async fn tickets(&self, route: &str) -> i64 {
        self.get(&format!("tickets_total{{route=\"{route}\"}}")).await
    }
}
