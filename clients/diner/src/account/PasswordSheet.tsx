import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { PasswordChangeMutation } from "@/generated/operations";
import { t } from "@/lib/language";
import { Field } from "@/ui/controls";
import { ActionSheet } from "@/ui/Sheet";
import { toast } from "@/ui/toast";
import type { Member } from "./useAccount";

export function PasswordSheet({ member, onClose }: { member: Member; onClose(): void }): ReactNode {
  const [current, setCurrent] = useState("");
  const [newPassword, setNewPassword] = useState("");
  const save = async () => {
    const currentPassword = member.hasPassword ? current : null;
    await mutate(PasswordChangeMutation, { restaurantId: member.restaurantId, currentPassword, newPassword });
    toast(t("Saved. Your other devices are signed out.", "已保存，其他设备已退出登录。"));
  };
  return (
    <ActionSheet title={t("Password", "密码")} verb={t("Save", "保存")} work={save} onClose={onClose}>
      {member.hasPassword && (
        <Field kind="password" label={t("Current password", "当前密码")} value={current} onChange={setCurrent} />
      )}
      <Field
        kind="password"
        label={t("New password", "新密码")}
        placeholder={t("At least 8 characters", "至少 8 位")}
        value={newPassword}
        onChange={setNewPassword}
      />
    </ActionSheet>
  );
}
