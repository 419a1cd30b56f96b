// The speed goals. Each reads one figure of a scenario, as a ratio to the same figure of the system that it is
// `against`, if any, and holds it to `atLeast` or `atMost`. One with neither is only quoted.

const PEER = "postgraphile";

const rate = (scenario, atLeast, against = PEER) => ({ scenario, figure: "perSecond", against, atLeast });
const cost = (scenario, figure, atMost, against = PEER) => ({ scenario, figure, against, atMost });
const memoryCap = (scenario) => ({ scenario, figure: "rssMb", atMost: 100 });
const tailAndMemory = (scenario) => [cost(scenario, "p99Ms", 0.5), cost(scenario, "rssMb", 0.25), memoryCap(scenario)];

export const GOALS = [
  rate("menu", 25),
  cost("menu", "cpuUs", 1.5, "bare-axum"),
  ...tailAndMemory("menu"),
  rate("menu-uncached"),
  rate("history", 4),
  ...tailAndMemory("history"),
  rate("menu-counts", 4),
  ...tailAndMemory("menu-counts"),
  cost("order-alone", "p50Ms", 1),
  rate("order", 5),
  rate("order", 2, "pgbench"),
  rate("order", 200, "vendure"),
  ...tailAndMemory("order"),
  rate("order-queued"),
  cost("fanout", "cpuUs", 0.25),
  { scenario: "fanout", figure: "kbPerIdleSocket", atMost: 8 },
  ...tailAndMemory("fanout"),
  { scenario: "sockets", figure: "sockets", atLeast: 10_000 },
  memoryCap("sockets"),
];
