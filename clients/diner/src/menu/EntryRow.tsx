import type { ReactNode } from "react";
import { useFormats } from "@/branches/context";
import type { Cart } from "@/cart/useCart";
import type { Allergen, EntryFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { sum } from "@/lib/lists";
import { IconButton, Stepper } from "@/ui/controls";
import { Button, Text, View } from "@/ui/elements";
import { Tag } from "@/ui/layout";
import { classes } from "@/ui/props";
import { allergenWarning, warningFor } from "./allergenWarning";
import { Thumbnail } from "./Thumbnail";

interface Props {
  entry: EntryFragment;
  cart: Cart;
  orderable: boolean;
  avoided: Allergen[];
  onOpen(): void;
}

function AddControl({ entry: { item, soldOut }, cart, orderable, onOpen }: Props): ReactNode {
  const lines = cart.lines.filter(({ itemId }) => itemId === item.id);
  const count = sum(lines.map(({ quantity }) => quantity));
  if (soldOut) return <Tag>{t("Sold out", "已售罄")}</Tag>;
  if (!orderable) return null;
  if (item.__typename === "Setmeal" || item.optionGroups.length > 0) {
    return (
      <Button className="pill pill-filled" label={t(`Choose: ${item.name}`, `选规格：${item.name}`)} onPress={onOpen}>
        {t("Choose", "选规格")}
        {count > 0 && <Text className="badge">{count}</Text>}
      </Button>
    );
  }
  const [line] = lines;
  if (line) return <Stepper name={item.name} value={count} onStep={(by) => cart.step(line.id, by)} />;
  return (
    <IconButton
      icon="plus"
      className="round round-filled"
      label={t(`Add: ${item.name}`, `加入：${item.name}`)}
      onPress={() => cart.quickAdd(item.id)}
    />
  );
}

export function EntryRow(props: Props): ReactNode {
  const { entry, avoided, onOpen } = props;
  const { item } = entry;
  const { money } = useFormats();
  const warning = warningFor(item, avoided);
  const energy = item.nutrition?.energyKcal;
  return (
    <View className={classes("entry", entry.soldOut && "is-gone")} role="group" label={item.name}>
      <Button className="entry-main" onPress={onOpen}>
        <Thumbnail item={item} />
        <View className="entry-text">
          <View className="entry-name">{item.name}</View>
          {item.description && <View className="entry-description">{item.description}</View>}
          {warning && (
            <View>
              <Tag tone="warn">{allergenWarning(warning)}</Tag>
            </View>
          )}
          <View className="entry-foot">
            <Text className="price">{money(entry.price)}</Text>
            {typeof energy === "number" && (
              <Text className="tiny muted">{`${Math.round(energy)} ${t("kcal", "千卡")}`}</Text>
            )}
          </View>
        </View>
      </Button>
      <View className="entry-control">
        <AddControl {...props} />
      </View>
    </View>
  );
}
