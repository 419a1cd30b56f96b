import { memo, useState } from "react";
import type { MealInput } from "../schema.graphql";
import { texts } from "../shared/i18n";
import { mealPeriodLabels } from "../shared/labels";
import { mutate } from "../shared/mutate";
import { formatDay } from "../shared/time";
import { words } from "../shared/words";
import { useFeed } from "../wall/follow";
import {
  KitchenMenuDocument,
  type KitchenMenuEntryFragment,
  type KitchenMenuSubscription,
  KitchenSoldOutDocument,
} from "./soldOut.graphql";
import { once } from "./taps";
import { foldStation } from "./ticket";
import { remember } from "./undo";
import { accepted, attempt, Refused } from "./work";

const t = texts({
  soldOut: ["Sold out", "已沽清"],
  left: [(count: number) => `${count} left`, (count: number) => `剩 ${count} 份`],
  nothing: ["Nothing is on this meal's menu.", "本餐菜单没有菜品。"],
  noPortions: [
    (name: string) => `${name} has no portions left. Add some in the back office.`,
    (name: string) => `${name}已无库存，请在管理后台补充份数。`,
  ],
});

const LISTED = 80;

function toggle({ id, item, soldOut }: KitchenMenuEntryFragment, { date, period }: MealInput): Promise<void> {
  const mark = (to: boolean) =>
    accepted(mutate(KitchenSoldOutDocument, { input: { itemId: item.id, meal: { date, period }, soldOut: to } }));
  return attempt([id], async () => {
    const { stock } = await mark(!soldOut);
    if (soldOut && stock?.left === 0) throw new Refused(t.noPortions(item.name));
    remember(item.name, () => mark(soldOut));
  });
}

export const SoldOut = memo(({ branchId, station }: { branchId: string; station: string }) => {
  const [data, setData] = useState<KitchenMenuSubscription>();
  const { problem } = useFeed(KitchenMenuDocument, branchId, setData);
  const [text, setText] = useState("");
  if (problem || !data) return <p>{problem ?? words.loading}</p>;

  const { meal, sections } = data.menuUpdated;
  const entries = sections
    .filter(({ category }) => !station || !category.station || foldStation(category.station) === foldStation(station))
    .flatMap((section) => section.entries);
  const found = entries.filter(({ item }) => item.name.toLowerCase().includes(text.trim().toLowerCase()));
  return (
    <>
      <h2>{`${mealPeriodLabels[meal.period]} · ${formatDay(meal.date)}`}</h2>
      {entries.length === 0 && <p>{t.nothing}</p>}
      {(entries.length > 12 || text) && (
        <input
          type="search"
          aria-label={words.search}
          placeholder={words.search}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      )}
      {found.slice(0, LISTED).map((entry) => (
        <button
          key={entry.id}
          type="button"
          className="stock"
          aria-pressed={entry.soldOut}
          onClick={once(() => toggle(entry, meal))}
        >
          {entry.item.name}{" "}
          <small>{entry.soldOut ? t.soldOut : entry.portionsLeft !== null && t.left(entry.portionsLeft)}</small>
        </button>
      ))}
    </>
  );
});
