import type { ReactNode } from "react";
import { BranchesQuery } from "@/generated/operations";
import { t } from "@/lib/language";
import { platform } from "@/platform";
import { go } from "@/shell/navigation";
import { Card, Empty, Row, Tag } from "@/ui/layout";
import { Pages } from "@/ui/Pages";
import { toast } from "@/ui/toast";
import { enterBranch } from "./place";

/** Opens a table's code, or the one of a group order's invitation. */
function openScanned(text: string): void {
  const [, code, branch] = /#\/group\?code=(\w+)&branch=(\w+)/.exec(text) ?? [];
  if (code) go("group", { code, branch });
  else go("scan", { token: text });
}

export function scanTable(): void {
  platform.scan?.().then(
    (text) => text && openScanned(text),
    () => toast(t("That code could not be read.", "无法识别该二维码。")),
  );
}

export function BranchList({ onChosen }: { onChosen?(): void }): ReactNode {
  return (
    <>
      {platform.scan && (
        <Card>
          <Row icon="scan" title={t("Scan a table's code", "扫描桌码")} onPress={scanTable} />
        </Card>
      )}
      <Pages
        anonymous
        query={BranchesQuery}
        variables={(after) => ({ restaurantId: RESTAURANT_ID, after })}
        list={(data) => data.branches}
        empty={<Empty icon="shop" title={t("Nowhere is taking orders yet", "暂无可点餐的门店")} />}
        item={({ id, name, address, open, restaurant }) => (
          <Card key={id}>
            <Row
              icon="shop"
              title={name}
              detail={address ? `${restaurant.name} · ${address}` : restaurant.name}
              value={!open && <Tag>{t("Closed", "休息中")}</Tag>}
              onPress={() => {
                enterBranch(id);
                onChosen?.();
              }}
            />
          </Card>
        )}
      />
    </>
  );
}
