import type { ReactNode } from "react";
import { useFormats } from "@/branches/context";
import type { OrderLineFragment } from "@/generated/types";
import { listed, t } from "@/lib/language";
import { Text, View } from "@/ui/elements";

type Line = Pick<OrderLineFragment, "name" | "quantity" | "optionNames"> & Partial<OrderLineFragment>;

/** What was ordered, by a diner, a neighbour at the table or a member of a group. */
export function Lines({ lines }: { lines: Line[] }): ReactNode {
  const { money } = useFormats();
  return lines.map(({ id, name, quantity, optionNames, refundedQuantity, total }, index) => (
    <View key={id ?? index} className="order-line">
      <Text className="order-count">{`${quantity}×`}</Text>
      <View className="grow">
        <View>{name}</View>
        {optionNames.length > 0 && <View className="small muted">{listed(optionNames)}</View>}
        {!!refundedQuantity && (
          <View className="small accent">{t(`${refundedQuantity} refunded`, `已退 ${refundedQuantity} 份`)}</View>
        )}
      </View>
      {total !== undefined && <Text>{money(total)}</Text>}
    </View>
  ));
}
