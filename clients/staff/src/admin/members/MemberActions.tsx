import { Button } from "antd";
import { useState } from "react";
import { texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { words } from "../../shared/words";
import { ActionButton, send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { useFormat } from "../kit/useFormat";
import { refresh } from "../shell/reach";
import { useScope } from "../shell/scope";
import { MemberDialog } from "./MemberDialog";
import {
  type MemberRowFragment as Member,
  MemberLeaveDocument,
  MemberPasswordResetDocument,
  MemberUpdateDocument,
} from "./members.graphql";

const t = texts({
  freeze: ["Freeze", "冻结"],
  freezeIt: [
    "They cannot sign in, spend or get subsidy while frozen. Freeze them?",
    "冻结期间无法登录、消费或领取补贴。确定冻结？",
  ],
  unfreeze: ["Unfreeze", "解冻"],
  rejoin: ["Make active again", "恢复会员"],
  code: ["New activation code", "生成激活码"],
  reset: ["Reset sign-in", "重置登录"],
  resetIt: [
    "Any password, WeChat link or earlier code stops working. Give them a new code?",
    "原有的密码、微信绑定和激活码都将失效。确定生成新的激活码？",
  ],
  issued: ["The new code is under Details", "新激活码已显示在基本信息中"],
  leave: ["Pay out and close", "销户退款"],
  handOver: ["Cash to hand over", "应退还现金"],
  lapses: [
    "Their subsidy lapses, and they stop being a member. Their records are kept.",
    "销户后补贴作废，会员身份终止，历史记录仍会保留。",
  ],
  handed: ["I have handed it over", "确认已退还"],
});

function LeaveDialog({ member: { id, name, wallet }, onClose }: { member: Member; onClose(): void }) {
  const { money } = useFormat();
  return (
    <FormDialog
      title={`${t.leave} · ${name}`}
      submitText={wallet.cash > 0 ? t.handed : words.confirm}
      danger
      // Also after a refusal: it means that the balance has changed, and the new one must be shown.
      submit={() => mutate(MemberLeaveDocument, { id, paidOut: wallet.cash }).finally(refresh)}
      onClose={onClose}
    >
      <div className="muted">{t.handOver}</div>
      <div className="member-amount">{money(wallet.cash)}</div>
      <p>{t.lapses}</p>
    </FormDialog>
  );
}

export function MemberActions({ member }: { member: Member }) {
  const { id, status, activatedAt, wallet } = member;
  const { can } = useScope();
  const [dialog, setDialog] = useState<"edit" | "leave">();
  const close = () => setDialog(undefined);
  const active = status === "ACTIVE";
  return (
    <>
      <Button onClick={() => setDialog("edit")}>{words.edit}</Button>
      {active && (
        <ActionButton confirm={t.resetIt} done={t.issued} action={() => send(MemberPasswordResetDocument, { id })}>
          {activatedAt ? t.reset : t.code}
        </ActionButton>
      )}
      <ActionButton
        confirm={active && t.freezeIt}
        done={words.saved}
        action={() => send(MemberUpdateDocument, { id, input: { frozen: active } })}
      >
        {{ ACTIVE: t.freeze, FROZEN: t.unfreeze, LEFT: t.rejoin }[status]}
      </ActionButton>
      {can("MANAGE_WALLETS") && (status !== "LEFT" || wallet.cash > 0) && (
        <Button danger onClick={() => setDialog("leave")}>
          {t.leave}
        </Button>
      )}
      {dialog === "edit" && <MemberDialog member={member} onClose={close} />}
      {dialog === "leave" && <LeaveDialog member={member} onClose={close} />}
    </>
  );
}
