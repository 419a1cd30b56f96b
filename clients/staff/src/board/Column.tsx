import { useEffect, useState } from "react";
import { words } from "../shared/words";
import type { Codes } from "./useCodes";

const TURN = 7000;
const FRESH = 30_000;

/** Columns and rows. The first that holds every code is used, and the last turns its pages. */
const GRIDS = {
  preparing: [
    [2, 6],
    [3, 8],
  ],
  ready: [
    [2, 3],
    [3, 4],
    [4, 6],
  ],
} as const;

interface Props {
  kind: keyof typeof GRIDS;
  title: string;
  empty: string;
  codes?: string[];
  since?: Codes["since"];
}

export function Column({ kind, title, empty, codes, since }: Props) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), TURN);
    return () => clearInterval(timer);
  }, []);

  const all = codes ?? [];
  const grids: readonly (readonly [number, number])[] = GRIDS[kind];
  const [columns, rows] = grids.reduce((grid, next) => (grid[0] * grid[1] >= all.length ? grid : next));
  // The first row stays while the pages turn, so that a code is on the screen when it is called.
  const pinned = all.slice(0, columns);
  const size = columns * (rows - 1);
  const pages = Math.max(1, Math.ceil((all.length - columns) / size));
  const start = columns + (turns % pages) * size;
  const longest = Math.max(3, ...all.map((code) => code.length));

  return (
    <section className={kind} aria-label={title}>
      <h2>
        {title} {pages > 1 && <small>{`${(turns % pages) + 1} / ${pages}`}</small>}
      </h2>
      {all.length === 0 ? (
        <p>{codes ? empty : words.loading}</p>
      ) : (
        <div className="codes">
          <ul
            style={{
              gridTemplate: `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`,
              fontSize: `min(${115 / columns / longest}cqw, ${62 / rows}cqh)`,
            }}
          >
            {[...pinned, ...all.slice(start, start + size)].map((code) => (
              <li key={code} className={Date.now() - (since?.get(code) ?? 0) < FRESH ? "fresh" : undefined}>
                {code}
              </li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}
