import { type ReactNode, useState } from "react";
import { useAccount } from "@/account/useAccount";
import { useQuery, useSettled } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import type { Cart } from "@/cart/useCart";
import { MenuSearchQuery } from "@/generated/operations";
import type { MenuFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { Choices, SearchBox } from "@/ui/controls";
import { Button, Heading, View } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Empty } from "@/ui/layout";
import { EntryRow } from "./EntryRow";
import { ItemSheet } from "./ItemSheet";

export function MenuList({ menu, cart }: { menu: MenuFragment; cart: Cart }): ReactNode {
  const { meal, orderable } = menu;
  const [branchId, { allergens }] = [useBranch().id, useAccount()];
  const [typed, setTyped] = useState("");
  const [safeOnly, setSafeOnly] = useState(false);
  const [wantedCategory, setCategory] = useState("");
  const [openId, setOpenId] = useState<string>();

  const text = useSettled(typed.trim());
  const filter = safeOnly && allergens.length > 0 ? { withoutAllergens: allergens } : null;
  const searching = !!(text || filter);
  const search = useQuery(MenuSearchQuery, searching ? { branchId, meal, text, filter } : null, {
    anonymous: true,
    keepPrevious: true,
  });
  const entries = new Map(menu.sections.flatMap((section) => section.entries).map((entry) => [entry.id, entry]));
  const found = search.data?.menuSearch.flatMap(({ id }) => entries.get(id) ?? []);
  const categoryId = menu.sections.some(({ category }) => category.id === wantedCategory) ? wantedCategory : "";

  const sections = (
    text
      ? [{ category: { id: "", name: t("Results", "搜索结果") }, entries: found ?? [] }]
      : menu.sections
          .filter(({ category }) => !categoryId || category.id === categoryId)
          .map((section) => ({
            ...section,
            entries: section.entries.filter((entry) => !searching || found?.includes(entry)),
          }))
  ).filter((section) => section.entries.length > 0);
  const open = openId && entries.get(openId);

  return (
    <>
      <View className="menu-tools">
        <View className="spread">
          <SearchBox label={t("Search dishes", "搜索菜品或拼音")} value={typed} onChange={setTyped} />
          {allergens.length > 0 && (
            <Button className="choice" pressed={safeOnly} onPress={() => setSafeOnly(!safeOnly)}>
              {t("Without my allergens", "避开过敏原")}
            </Button>
          )}
        </View>
        {!text && menu.sections.length > 1 && (
          <Choices
            look="strip"
            label={t("Categories", "分类")}
            choices={[
              { value: "", name: t("All", "全部") },
              ...menu.sections.map(({ category }) => ({ value: category.id, name: category.name })),
            ]}
            chosen={[categoryId]}
            onPress={setCategory}
          />
        )}
      </View>
      {searching && (!found || (search.stale && search.failure)) ? (
        <Waiting on={search} />
      ) : sections.length === 0 ? (
        <Empty
          icon={searching ? "search" : "bowl"}
          title={
            searching ? t("No dish matches", "没有找到相关菜品") : t("Nothing is on this menu yet", "本餐暂无菜品")
          }
        />
      ) : (
        sections.map(({ category, entries }) => (
          <View key={category.id} className="stack">
            <Heading className="section-title">{category.name}</Heading>
            {entries.map((entry) => (
              <EntryRow
                key={entry.id}
                entry={entry}
                cart={cart}
                orderable={orderable}
                avoided={allergens}
                onOpen={() => setOpenId(entry.id)}
              />
            ))}
          </View>
        ))
      )}
      {open && (
        <ItemSheet
          item={open.item}
          offer={{ meal, orderable, entry: open }}
          onChoose={cart.add}
          onClose={() => setOpenId(undefined)}
        />
      )}
    </>
  );
}
