import { type ReactNode, useState } from "react";
import { useQuery, useSettled } from "@/api/hooks";
import { useBranch, useFormats } from "@/branches/context";
import { CandidatesQuery, ItemQuery } from "@/generated/operations";
import type { CandidateFragment, OrderLineInput } from "@/generated/types";
import { listed, t } from "@/lib/language";
import { ItemSheet } from "@/menu/ItemSheet";
import { Thumbnail } from "@/menu/Thumbnail";
import { IconButton, SearchBox } from "@/ui/controls";
import { Button, Text, View } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Row } from "@/ui/layout";
import { Sheet } from "@/ui/Sheet";

function Favourite({ line, onRemove }: { line: OrderLineInput; onRemove(): void }): ReactNode {
  const { data } = useQuery(ItemQuery, { id: line.itemId }, { anonymous: true });
  const name = data ? ((data.dish ?? data.setmeal)?.name ?? t("No longer on sale", "已下架")) : "…";
  const options = data?.dish?.optionGroups
    .flatMap((group) => group.options)
    .filter(({ id }) => line.optionIds?.includes(id));
  return (
    <View className="spread">
      <Text className="order-count">{`${line.quantity}×`}</Text>
      <View className="grow">
        <View className="row-title">{name}</View>
        <View className="small muted">{listed(options?.map((option) => option.name) ?? [])}</View>
      </View>
      <IconButton icon="close" className="muted" label={t(`Remove ${name}`, `移除${name}`)} onPress={onRemove} />
    </View>
  );
}

/** From all that is on sale, since a plan outlasts today's menu. */
function Picker({ onPick, onClose }: { onPick(item: CandidateFragment): void; onClose(): void }): ReactNode {
  const [branchId, { money }] = [useBranch().id, useFormats()];
  const [typed, setTyped] = useState("");
  const text = useSettled(typed.trim()) || null;
  const query = useQuery(CandidatesQuery, { branchId, text }, { anonymous: true, keepPrevious: true });
  const items = query.data && [...query.data.setmeals.nodes, ...query.data.dishes.nodes];
  return (
    <Sheet title={t("Add a favourite", "添加常点菜品")} onClose={onClose}>
      <View className="spread">
        <SearchBox label={t("Search dishes", "搜索菜品或拼音")} value={typed} onChange={setTyped} />
      </View>
      {!items && <Waiting on={query} />}
      {items?.length === 0 && <View className="muted">{t("No dish matches", "没有找到相关菜品")}</View>}
      {items?.map((item) => (
        <Button key={item.id} className="line" onPress={() => onPick(item)}>
          <Thumbnail small item={item} />
          <Text className="grow row-title">{item.name}</Text>
          <Text>{money(item.price)}</Text>
        </Button>
      ))}
    </Sheet>
  );
}

export function Favourites({
  lines,
  onChange,
}: {
  lines: OrderLineInput[];
  onChange(lines: OrderLineInput[]): void;
}): ReactNode {
  const [step, setStep] = useState<"picking" | CandidateFragment | null>(null);
  const others = (line: OrderLineInput) => lines.filter((other) => JSON.stringify(other) !== JSON.stringify(line));
  return (
    <>
      {lines.map((line) => (
        <Favourite key={JSON.stringify(line)} line={line} onRemove={() => onChange(others(line))} />
      ))}
      <Row icon="plus" title={t("Add a favourite", "添加常点菜品")} onPress={() => setStep("picking")} />
      {step === "picking" ? (
        <Picker onPick={setStep} onClose={() => setStep(null)} />
      ) : (
        step && (
          <ItemSheet
            item={step}
            onChoose={async (line) => onChange([...others(line), line])}
            onClose={() => setStep(null)}
          />
        )
      )}
    </>
  );
}
