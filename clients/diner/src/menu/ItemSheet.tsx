import { type ReactNode, useState } from "react";
import { useAccount } from "@/account/useAccount";
import { useAction, useQuery } from "@/api/hooks";
import { useBranch, useFormats } from "@/branches/context";
import { ItemQuery, ItemQuoteQuery } from "@/generated/operations";
import type { EntryFragment, MealInput, OrderLineInput } from "@/generated/types";
import { t } from "@/lib/language";
import { allergenNames } from "@/lib/words";
import { NutritionFacts } from "@/nutrition/NutritionFacts";
import { Stepper, Submit } from "@/ui/controls";
import { Picture, Text, View } from "@/ui/elements";
import { Notice, Problem, Waiting } from "@/ui/feedback";
import { Sheet } from "@/ui/Sheet";
import { allergenWarning, warningFor } from "./allergenWarning";
import { type Chosen, firstChoices } from "./choices";
import { ItemChoices } from "./ItemChoices";

interface Props {
  item: Pick<EntryFragment["item"], "id" | "name" | "description" | "imageUrl" | "allergens" | "allergensDeclared">;
  /** With a meal, the line is priced and checked for that meal. */
  offer?: { meal: MealInput; orderable: boolean; entry: EntryFragment };
  /** The line that is being changed. */
  line?: OrderLineInput;
  onChoose(line: OrderLineInput): Promise<unknown>;
  onClose(): void;
}

export function ItemSheet({ item, offer, line: earlier, onChoose, onClose }: Props): ReactNode {
  const [branch, { money }, action] = [useBranch(), useFormats(), useAction()];
  const details = useQuery(ItemQuery, { id: item.id }, { anonymous: true });
  const unavailable = offer?.entry.unavailableDishIds ?? [];
  const [quantity, setQuantity] = useState(earlier?.quantity ?? 1);
  const [edited, setEdited] = useState<Chosen>();
  const chosen = edited ?? (details.data && firstChoices(details.data, unavailable, earlier));
  const line = chosen && { itemId: item.id, quantity, ...chosen };

  const variables = offer && line ? { branchId: branch.id, meal: offer.meal, line } : null;
  const priced = useQuery(ItemQuoteQuery, variables, { keepPrevious: true });
  const quote = priced.data?.quote;
  const quoted = quote?.lines[0];
  const problem = priced.stale ? null : quoted?.problem;
  const { allergens } = useAccount();
  const warning = quoted ? quoted.allergenWarning : warningFor(item, allergens);
  const soldOut = offer?.entry.soldOut;
  const contains =
    item.allergens.length > 0 &&
    t(`Contains: ${allergenNames(item.allergens)}. `, `含有：${allergenNames(item.allergens)}。`);

  const footer = (
    <>
      <Problem of={action.failure ?? (!soldOut && problem)} />
      <View className="spread">
        <Stepper name={item.name} value={quantity} least={1} onStep={(by) => setQuantity(quantity + by)} />
        <View className="grow">
          <Submit
            action={{ ...action, failure: undefined }}
            disabled={!line || !!problem || soldOut || offer?.orderable === false}
            onPress={() => line && action.run(() => onChoose(line).then(onClose))}
          >
            <Text>{soldOut ? t("Sold out", "已售罄") : earlier ? t("Update", "更新") : t("Add", "加入")}</Text>
            {typeof quoted?.total === "number" && !soldOut && <Text>{money(quoted.total)}</Text>}
          </Submit>
        </View>
      </View>
    </>
  );

  return (
    <Sheet
      title={item.name}
      cover={item.imageUrl && <Picture className="cover" src={item.imageUrl} />}
      footer={footer}
      onClose={onClose}
    >
      {item.description && <View className="muted">{item.description}</View>}
      {warning && <Notice tone="warn">{allergenWarning(warning)}</Notice>}
      {details.data && chosen ? (
        <ItemChoices item={details.data} unavailable={unavailable} chosen={chosen} onChange={setEdited} />
      ) : (
        details.failure && <Waiting on={details} />
      )}
      {quote && !quoted?.problem && <NutritionFacts total={quote.nutrition} />}
      <View className="small muted">
        {contains}
        {!item.allergensDeclared
          ? t("Its allergens have not all been declared.", "过敏原信息未完整标注。")
          : !contains &&
            t("Declared free of the 14 major allergens, before options.", "已标注不含 14 类主要过敏原（不含选配）。")}
      </View>
    </Sheet>
  );
}
