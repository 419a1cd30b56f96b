import { ScanOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Flex, type InputRef } from "antd";
import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useState } from "react";
import type { MealInput } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import { useBranch } from "../../shell/scope";
import { type CounterEntryFragment, type CounterMenuFragment, CounterSearchDocument } from "./counter.graphql";
import { ScanInput } from "./keyboard";
import { readEntry } from "./sale";

const t = texts({
  box: ["Type a dish, or scan a badge or pay code", "输入菜名或拼音首字母，或刷卡、扫付款码"],
  keys: [
    "Enter adds the marked dish · ↑ ↓ mark another · 3*rice adds three · + and − change the last line",
    "回车添加选中的菜品 · ↑ ↓ 切换 · 3*mf 添加三份米饭 · + − 调整最后一行",
  ],
  soldOut: ["Sold out", "已售罄"],
  left: [(count: number) => `${count} left`, (count: number) => `剩 ${count} 份`],
  noMatch: ["No dish matches. Enter looks for a badge.", "没有匹配的菜品，按回车查找会员卡。"],
  empty: ["Nothing is on sale at this meal.", "本餐段没有在售菜品。"],
});

interface Props {
  menu: CounterMenuFragment;
  meal: MealInput;
  box: RefObject<InputRef | null>;
  /** Shown below the box. */
  notice: ReactNode;
  onPick(entry: CounterEntryFragment): void;
  /** `rank` is the place of the marked match. */
  onEnter(typed: string, rank: number): void;
  onLastLine(portions: number): void;
}

export function entriesOf(menu: CounterMenuFragment, found: readonly { id: string }[]): CounterEntryFragment[] {
  const entries = menu.sections.flatMap(({ entries }) => entries);
  return found.flatMap(({ id }) => entries.find((entry) => entry.id === id) ?? []);
}

/** A pause in typing, which a scanner does not make. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 120);
    return () => clearTimeout(timer);
  }, [text]);
  return text && settled;
}

export function MenuPane({ menu, meal, box, notice, onPick, onEnter, onLastLine }: Props) {
  const { money } = useFormat();
  const [typed, setTyped] = useState("");
  const [rank, setRank] = useState(0);
  const text = useSettled(readEntry(typed).text);
  const variables = { branchId: useBranch().id, meal, text };
  const search = useQuery(CounterSearchDocument, { variables, skip: !text, fetchPolicy: "no-cache" });
  const found = text ? (search.data ?? search.previousData)?.menuSearch : undefined;
  const matches = found && entriesOf(menu, found);

  function steer(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const portions = typed ? undefined : { "+": 1, "-": -1 }[event.key];
    if (move || portions) event.preventDefault();
    if (move) setRank(Math.max(0, Math.min(rank + move, (matches?.length ?? 0) - 1)));
    if (portions) onLastLine(portions);
  }

  const tiles = (entries: readonly CounterEntryFragment[], marked?: number) => (
    <div className="counter-tiles">
      {entries.map((entry, index) => (
        <button
          key={entry.id}
          type="button"
          className="panel counter-tile"
          aria-current={index === marked}
          disabled={entry.soldOut}
          onClick={() => onPick(entry)}
        >
          <strong>{entry.item.name}</strong>
          <span>
            {money(entry.price)}
            <span className="muted">
              {entry.soldOut ? t.soldOut : entry.portionsLeft !== null && t.left(entry.portionsLeft)}
            </span>
          </span>
        </button>
      ))}
    </div>
  );

  return (
    <Flex vertical gap={14}>
      <div className="counter-box">
        <ScanInput
          ref={box}
          autoFocus
          aria-label={t.box}
          placeholder={t.box}
          prefix={<ScanOutlined aria-hidden />}
          onKeyDown={steer}
          onScan={(entered) => onEnter(entered, rank)}
          onType={(to) => {
            setTyped(to);
            setRank(0);
          }}
        />
        <div className="muted" style={{ marginTop: 4, fontSize: 12 }}>
          {t.keys}
        </div>
      </div>
      {notice}
      {matches && (matches.length > 0 ? tiles(matches, rank) : <Nothing text={t.noMatch} />)}
      {!matches && menu.sections.length === 0 && <Nothing text={t.empty} />}
      {!matches &&
        menu.sections.map(({ category, entries }) => (
          <section key={category.id}>
            <h2>{category.name}</h2>
            {tiles(entries)}
          </section>
        ))}
    </Flex>
  );
}
