import { useState } from "react";
import { ask } from "@/api/client";
import { useAction } from "@/api/hooks";
import { accepted, present, send } from "@/api/http";
import { endSession } from "@/api/session";
import { AccountDeleteMutation, AccountExportQuery } from "@/generated/operations";
import { t } from "@/lib/language";
import { platform } from "@/platform";
import { restart } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Submit } from "@/ui/controls";
import { Button, View } from "@/ui/elements";
import { Card } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";
import { toast } from "@/ui/toast";

async function download(): Promise<void> {
  const { accountExport } = await ask(AccountExportQuery, {});
  await platform.download(present(accountExport).url, "my-data.json");
}

async function deleteAccount(): Promise<void> {
  await endSession((token) => send(AccountDeleteMutation, {}, token).then(accepted));
  toast(t("Your account has been deleted.", "账号已注销。"));
  restart("menu");
}

export default branchPage(function PrivacyPage() {
  const action = useAction();
  const [deleting, setDeleting] = useState(false);
  return (
    <Screen title={t("My data", "我的数据")}>
      <Card title={t("Take a copy", "导出数据")}>
        <View className="muted">
          {t(
            "Your profile, addresses, carts, orders, payments and statements, in one JSON file.",
            "个人资料、地址、购物车、订单、支付记录和钱包明细，导出为一个 JSON 文件。",
          )}
        </View>
        <Submit action={action} onPress={() => action.run(download)}>
          {t("Download my data", "下载我的数据")}
        </Submit>
      </Card>
      <Card title={t("Delete your account", "注销账号")}>
        <View className="muted">
          {t(
            "This removes your name, addresses, carts and WeChat link, and the notes, phone numbers and addresses on your orders. What was sold and paid stays in the restaurant's books. A member's wallet is kept, and a new activation code claims it.",
            "将删除您的姓名、地址、购物车、微信绑定，以及订单上的备注、电话和地址。销售和支付记录仍保留在餐厅账目中。会员钱包会保留，可凭新的激活码找回。",
          )}
        </View>
        <Button className="button danger" onPress={() => setDeleting(true)}>
          {t("Delete my account", "注销我的账号")}
        </Button>
      </Card>
      {deleting && (
        <ActionSheet
          danger
          title={t("Delete your account?", "确定注销账号？")}
          verb={t("Delete for good", "永久注销")}
          work={deleteAccount}
          onClose={() => setDeleting(false)}
        >
          <View className="muted">{t("This cannot be undone.", "此操作无法撤销。")}</View>
        </ActionSheet>
      )}
    </Screen>
  );
});
