import { useWatches } from "./watches";

export function LivePanel() {
  const watches = Object.entries(useWatches()).reverse();
  return (
    <section className="live" aria-label="Live">
      <h2>Live</h2>
      {watches.length === 0 && <p>A subscription that you run keeps listening here while you use other tabs.</p>}
      {watches.map(([key, { title, status, events, stop }]) => (
        <article key={key}>
          <header>
            <strong>{title}</strong>
            <span role="status" data-status={status}>
              {status}
            </span>
            <button type="button" onClick={stop}>
              Stop
            </button>
          </header>
          <div role="log">
            {events.map(({ number, receivedAt, result }, index) => (
              <details key={number} open={index === 0}>
                <summary>
                  Event {number} at {receivedAt.toLocaleTimeString()}
                </summary>
                <pre>{JSON.stringify(result.errors ? result : result.data, null, 2)}</pre>
              </details>
            ))}
          </div>
        </article>
      ))}
    </section>
  );
}
