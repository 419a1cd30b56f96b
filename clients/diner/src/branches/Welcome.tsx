import { type ReactNode, useEffect } from "react";
import { useQuery } from "@/api/hooks";
import { BranchesQuery } from "@/generated/operations";
import { t } from "@/lib/language";
import { LanguageSwitch } from "@/shell/LanguageSwitch";
import { Screen } from "@/shell/Screen";
import { Empty } from "@/ui/layout";
import { BranchList } from "./BranchList";
import { enterBranch } from "./place";

/** For someone who has no branch yet. Where there is only one, there is nothing to ask. */
export function Welcome({ onChosen }: { onChosen?(): void }): ReactNode {
  const { data } = useQuery(BranchesQuery, { restaurantId: RESTAURANT_ID, after: null }, { anonymous: true });
  const only = data?.branches.nodes.length === 1 ? data.branches.nodes[0] : undefined;
  useEffect(() => only && enterBranch(only.id), [only]);
  return (
    <Screen title={t("Welcome", "欢迎")} header={<LanguageSwitch />}>
      <Empty
        icon="bowl"
        title={t("Where are you eating?", "今天在哪儿吃？")}
        detail={t("Choose a branch, or scan the code on your table.", "选择门店，或扫描桌上的二维码。")}
      />
      <BranchList onChosen={onChosen} />
    </Screen>
  );
}
