import { type ReactNode, useState } from "react";
import { useFormats } from "@/branches/context";
import type { CartLineFragment, EntryFragment, MenuFragment, QuoteLineFragment } from "@/generated/types";
import { listed, t } from "@/lib/language";
import { allergenWarning } from "@/menu/allergenWarning";
import { ItemSheet } from "@/menu/ItemSheet";
import { Thumbnail } from "@/menu/Thumbnail";
import { Stepper } from "@/ui/controls";
import { Button, Text, View } from "@/ui/elements";
import { Notice } from "@/ui/feedback";
import { Tag } from "@/ui/layout";
import { asInput, type Cart } from "./useCart";

interface LineProps {
  line: CartLineFragment;
  quoted: QuoteLineFragment | undefined;
  entry: EntryFragment | undefined;
  menu: MenuFragment;
  cart: Cart;
  /** Only quantities can change. */
  plain?: boolean;
}

function Line({ line, quoted, entry, menu, cart, plain }: LineProps): ReactNode {
  const { money } = useFormats();
  const [editing, setEditing] = useState(false);
  // Kept for each choice of options, so that only the restaurant's own change counts as one.
  const [firstPrices] = useState(new Map<string, number>());
  const price = typeof quoted?.total === "number" ? quoted.total / line.quantity : null;
  const choice = JSON.stringify([menu.meal, line.optionIds, line.parts]);
  if (price !== null && cart.settled && !firstPrices.has(choice)) firstPrices.set(choice, price);
  const was = firstPrices.get(choice);

  return (
    <View className="stack-tight" role="group" label={line.name}>
      <View className="spread">
        <Button className="line grow" disabled={!entry || plain} onPress={() => setEditing(true)}>
          <Thumbnail small item={entry?.item} />
          <View className="grow">
            <View className="row-title">{line.name}</View>
            {!!quoted?.optionNames.length && <View className="small muted">{listed(quoted.optionNames)}</View>}
            {quoted?.allergenWarning && (
              <View>
                <Tag tone="warn">{allergenWarning(quoted.allergenWarning)}</Tag>
              </View>
            )}
            {typeof quoted?.total === "number" && (
              <Text className={quoted.problem ? "struck" : "strong"}>{money(quoted.total)}</Text>
            )}
          </View>
        </Button>
        <Stepper name={line.name} value={line.quantity} onStep={(by) => cart.step(line.id, by)} />
      </View>
      {price !== null && was !== undefined && was !== price && (
        <Notice tone="warn">
          {t(
            `The price has changed from ${money(was)} to ${money(price)}.`,
            `单价已由 ${money(was)} 调整为 ${money(price)}。`,
          )}
        </Notice>
      )}
      {quoted?.problem && (
        <Notice tone="bad">
          <View className="spread">
            <Text className="grow">{quoted.problem.message}</Text>
            <Button className="link" onPress={() => cart.step(line.id, -line.quantity)}>
              {t("Remove", "移除")}
            </Button>
          </View>
        </Notice>
      )}
      {editing && entry && (
        <ItemSheet
          item={entry.item}
          offer={{ meal: menu.meal, orderable: menu.orderable, entry }}
          line={asInput(line)}
          onChoose={(changed) => cart.change(line.id, changed)}
          onClose={() => setEditing(false)}
        />
      )}
    </View>
  );
}

export function CartLines({ menu, cart, plain }: Pick<LineProps, "menu" | "cart" | "plain">): ReactNode {
  const entries = menu.sections.flatMap((section) => section.entries);
  return cart.lines.map((line, index) => (
    <Line
      key={line.id}
      line={line}
      quoted={cart.quote?.lines[index]}
      entry={entries.find(({ item }) => item.id === line.itemId)}
      menu={menu}
      cart={cart}
      plain={plain}
    />
  ));
}
