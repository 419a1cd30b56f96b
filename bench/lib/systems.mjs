// The systems, in the order in which they run. Each is loaded only once its packages are installed.
//
// A system has:
//   requests         for each scenario that it takes part in, a function from the seeded data to what is sent
//   settings         its own timing and tuning, which a request's `settings` override
//   open(context)    seeds a store, and returns:
//     seeded           `tokens`, and whatever else its requests need
//     start(settings)  a fresh server: `url`, `pids` and `stop()`
//     drive(settings)  in place of `start`, if it brings its own load
//     tally()          `orders`, `lines`, `stock` and any further counts that grow by one for each order
//     audit()          whether the system's own check of its data passes
//     settle()         does the clean-up that would otherwise fall into the next system's run
//     note             what the report should say about its set-up

const inFolder = (folder, name = "default") => ({
  folder,
  load: async () => (await import(`../${folder}/system.mjs`))[name],
});

export const SYSTEMS = {
  canteen: inFolder("canteen", "onPostgres"),
  postgraphile: inFolder("postgraphile"),
  "canteen-sqlite": inFolder("canteen", "onSqlite"),
  "bare-axum": inFolder("bare-axum"),
  pgbench: inFolder("pgbench"),
  vendure: inFolder("vendure"),
};

/** Those that the goals are for. */
export const OURS = ["canteen", "canteen-sqlite"];
