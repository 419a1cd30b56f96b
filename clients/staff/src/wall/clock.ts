import { connection } from "../shared/socket";
import { createStore } from "../shared/store";

/** The server's time, to a few seconds: a wall screen's own clock may be hours out. */
export const now = createStore(Date.now());

let skew = 0;
const tick = () => now.set(Date.now() + skew);

async function setByServer(): Promise<void> {
  if (connection.get() !== "online") return;
  const response = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  const served = Date.parse(response?.headers.get("date") ?? "");
  if (Number.isNaN(served)) return;
  skew = served - Date.now();
  tick();
}

export function keepTime(): void {
  setInterval(tick, 5000);
  setInterval(setByServer, 600_000);
  connection.subscribe(setByServer);
}
