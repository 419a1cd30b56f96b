// The load of each scenario. A system takes part in those that its `requests` name.
// Reads come first, so that they see the seeded data alone.

const read = { driver: "http", connections: 32 };
const ordering = (connections) => ({ driver: "http", connections, audited: true });

export const SCENARIOS = {
  menu: read,
  "menu-uncached": read,
  history: read,
  "menu-counts": { ...read, ordersPerSecond: 200 },
  "order-alone": ordering(1),
  order: ordering(64),
  "order-queued": { ...ordering(64), queued: true },
  fanout: { driver: "fanout", sockets: 2000, events: 20, interval: 250 },
  sockets: { driver: "fanout", sockets: 10_000, events: 3, interval: 1000 },
};
