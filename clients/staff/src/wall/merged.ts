/** Passes the first call on at once, and then at most one batch in each `gap`, so that a rush is not a din. */
export function merged<Item>(gap: number, deliver: (items: Item[]) => void): (...items: Item[]) => void {
  let waiting: Item[] = [];
  let resting = false;
  function flush(): void {
    const items = waiting;
    waiting = [];
    resting = items.length > 0;
    if (!resting) return;
    setTimeout(flush, gap);
    deliver(items);
  }
  return (...items) => {
    waiting.push(...items);
    if (!resting) flush();
  };
}
