//! This server's connections to RabbitMQ. Names carry the installation's token, so installations can share a broker.

use canteen_platform::{
    batcher::{self, Batcher, Queue},
    broker::{Address, Link, Target},
};

use crate::{
    App,
    orders::tickets::queue::{self, Publisher},
};

pub struct Broker {
    pub events: Link,
    pub orders_out: Link,
    pub orders_in: Link,
    pub publisher: Batcher<Publisher>,
}

pub fn event_exchange(installation: &str) -> String {
    format!("canteen.{installation}.events")
}

impl Broker {
    pub fn new(address: &Address, installation: &str, queue_length: usize) -> (Self, Queue<Publisher>) {
        let orders = Target::QuorumQueue(format!("canteen.{installation}.orders"));
        let targets = [Target::TopicExchange(event_exchange(installation)), orders.clone(), orders];
        let [events, orders_out, orders_in] = targets.map(|target| Link::new(address.clone(), target));
        let (publisher, to_publish) = batcher::channel(queue_length);
        (Self { events, orders_out, orders_in, publisher }, to_publish)
    }

    pub fn is_up(&self) -> bool {
        self.links().iter().all(|link| link.is_up())
    }

    fn links(&self) -> [&Link; 3] {
        [&self.events, &self.orders_out, &self.orders_in]
    }
}

/// Returns once the server has stopped.
pub async fn run(app: App, to_publish: Queue<Publisher>) {
    let Some(broker) = &app.broker else { return };
    let links = futures_util::future::join_all(broker.links().map(|link| link.keep_up(app.stopping.clone())));
    let consume = app.stopping.run_until_cancelled(broker.orders_in.consume(|json| queue::consume(app.clone(), json)));
    tokio::join!(links, consume, to_publish.run(Publisher(app.clone()), app.stopping.clone()));
}
