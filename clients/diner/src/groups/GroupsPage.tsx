import { useState } from "react";
import { ask } from "@/api/client";
import { invalid } from "@/api/failure";
import { useAction, useQuery } from "@/api/hooks";
import { useFormats } from "@/branches/context";
import { groupDraft } from "@/branches/place";
import { GroupQuery, GroupsQuery } from "@/generated/operations";
import { t } from "@/lib/language";
import { go, restart } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Field } from "@/ui/controls";
import { Button } from "@/ui/elements";
import { Problem } from "@/ui/feedback";
import { Card, Empty, Row } from "@/ui/layout";

function start(): void {
  groupDraft.set({ inviteCode: null, delivered: false });
  restart("menu");
}

export default branchPage(function GroupsPage() {
  const [{ meal }, action] = [useFormats(), useAction()];
  const groups = useQuery(GroupsQuery, {}).data?.viewer?.groupOrders ?? [];
  const [code, setCode] = useState("");
  const find = () =>
    action.run(async () => {
      const group = code.trim() && (await ask(GroupQuery, { inviteCode: code.trim() })).group;
      if (!group) throw invalid("code", t("No group has that code.", "没有找到该邀请码对应的拼单。"));
      go("group", { code: group.inviteCode, branch: group.branchId });
    });
  return (
    <Screen title={t("Group orders", "拼单")}>
      {groups.length > 0 && (
        <Card title={t("Yours", "我的拼单")}>
          {groups.map(({ id, inviteCode, branchId, members, ...group }) => (
            <Row
              key={id}
              icon="people"
              title={meal(group.meal)}
              detail={t(`${members.length} joined`, `${members.length} 人已加入`)}
              value={inviteCode}
              onPress={() => go("group", { code: inviteCode, branch: branchId })}
            />
          ))}
        </Card>
      )}
      <Empty
        icon="people"
        title={t("Eat together", "和同事一起点")}
        detail={t(
          "Everyone chooses and pays for their own. It is all ready at once, and a delivery fee is shared.",
          "各点各的、各付各的，一起出餐，配送费均摊。",
        )}
      >
        <Button className="button primary" onPress={start}>
          {t("Start a group order", "发起拼单")}
        </Button>
      </Empty>
      <Card>
        <Field
          name="code"
          failure={action.failure}
          kind="code"
          className="code-input"
          label={t("Invite code", "邀请码")}
          maxLength={12}
          value={code}
          onChange={setCode}
          onSubmit={find}
        />
        <Problem of={action.failure} />
        <Button className="button" disabled={action.busy} onPress={find}>
          {t("Find the group", "查找拼单")}
        </Button>
      </Card>
    </Screen>
  );
});
