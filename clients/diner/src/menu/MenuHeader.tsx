import { type ReactNode, useState } from "react";
import { scanTable } from "@/branches/BranchList";
import { useBranch, useFormats } from "@/branches/context";
import { chosenMeal, groupDraft, leaveGroupDraft, seat } from "@/branches/place";
import type { MenuFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { tableName } from "@/lib/words";
import { platform } from "@/platform";
import { LanguageSwitch } from "@/shell/LanguageSwitch";
import { go } from "@/shell/navigation";
import { Button, Heading, Text, View } from "@/ui/elements";
import { Icon, type IconName } from "@/ui/Icon";
import { MealSheet } from "./MealSheet";

interface ShortcutProps {
  icon: IconName;
  name: string;
  disabled?: boolean;
  onPress(): void;
}

function Shortcut({ icon, name, ...button }: ShortcutProps): ReactNode {
  return (
    <Button className="pill shortcut" {...button}>
      <Icon name={icon} />
      <Text>{name}</Text>
    </Button>
  );
}

export function MenuHeader({ menu }: { menu: MenuFragment | null | undefined }): ReactNode {
  const [branch, formats] = [useBranch(), useFormats()];
  const [table, group, chosen] = [useStore(seat), useStore(groupDraft), useStore(chosenMeal)];
  const [choosing, setChoosing] = useState(false);
  const meal = menu?.meal ?? chosen;
  const until = menu?.orderable && formats.moment(menu.ordersUntil);
  return (
    <View className="hero">
      <View className="spread">
        <Button className="grow hero-branch" onPress={() => go("branches")}>
          <Heading level={1} className="hero-name">
            {branch.name}
          </Heading>
          <View className="small hero-detail">
            {until ? t(`Taking orders until ${until}`, `${until} 截止下单`) : branch.restaurant.name}
          </View>
        </Button>
        <LanguageSwitch />
      </View>
      <View className="shortcuts">
        <Shortcut
          icon="clock"
          name={meal ? formats.meal(meal) : t("Choose a meal", "选择餐次")}
          // A group that exists has its meal already.
          disabled={!!group?.inviteCode}
          onPress={() => setChoosing(true)}
        />
        {table && <Shortcut icon="table" name={tableName(table.name)} onPress={() => go("table")} />}
        {!table && platform.scan && <Shortcut icon="scan" name={t("Scan", "扫码")} onPress={scanTable} />}
        {group ? (
          <Shortcut icon="close" name={t("Order alone instead", "退出拼单选餐")} onPress={leaveGroupDraft} />
        ) : (
          <Shortcut icon="people" name={t("Group", "拼单")} onPress={() => go("groups")} />
        )}
      </View>
      {choosing && <MealSheet meal={meal} onClose={() => setChoosing(false)} />}
    </View>
  );
}
