import { useState } from "react";
import { mutate } from "@/api/client";
import { useAction } from "@/api/hooks";
import { DietUpdateMutation } from "@/generated/operations";
import type { Allergen } from "@/generated/types";
import { t } from "@/lib/language";
import { keysOf, toggled } from "@/lib/lists";
import { ALLERGENS, allergenNames } from "@/lib/words";
import { back } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Choices, Submit } from "@/ui/controls";
import { View } from "@/ui/elements";
import { Notice, Waiting } from "@/ui/feedback";
import { Card, Dock } from "@/ui/layout";
import { useAccount } from "./useAccount";

export default branchPage(function AllergensPage() {
  const account = useAccount();
  const action = useAction();
  const [edited, setEdited] = useState<Allergen[]>();
  const own = edited ?? account.data?.viewer?.diet.allergens;
  const fromRoster = account.member?.allergens ?? [];
  return (
    <Screen title={t("Allergens", "过敏原")}>
      {!own ? (
        <Waiting on={account} />
      ) : (
        <>
          <Card title={t("What must you avoid?", "您需要避开哪些食物？")}>
            <View className="muted">
              {t(
                "The menu and your cart will warn you, and a weekly plan will never choose it.",
                "菜单和购物车会提醒您，包餐也不会选择含有这些成分的菜品。",
              )}
            </View>
            <Choices
              label={t("Allergens", "过敏原")}
              choices={keysOf(ALLERGENS).map((value) => ({
                value,
                name: t(...ALLERGENS[value]),
                disabled: fromRoster.includes(value),
              }))}
              chosen={[...own, ...fromRoster]}
              onPress={(allergen) => setEdited(toggled(own, allergen))}
            />
          </Card>
          {fromRoster.length > 0 && (
            <Notice tone="plain" icon="lock">
              {t(
                `On the canteen's roster, which only its staff can change: ${allergenNames(fromRoster)}`,
                `食堂已为您登记（仅工作人员可修改）：${allergenNames(fromRoster)}`,
              )}
            </Notice>
          )}
          <Dock>
            <Submit
              action={action}
              onPress={() => action.run(() => mutate(DietUpdateMutation, { input: { allergens: own } }).then(back))}
            >
              {t("Save", "保存")}
            </Submit>
          </Dock>
        </>
      )}
    </Screen>
  );
});
