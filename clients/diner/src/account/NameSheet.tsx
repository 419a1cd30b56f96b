import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { ProfileUpdateMutation } from "@/generated/operations";
import { t } from "@/lib/language";
import { Field } from "@/ui/controls";
import { ActionSheet } from "@/ui/Sheet";

export function NameField(props: { value: string; onChange(name: string): void }): ReactNode {
  return (
    <Field
      label={t("Your name", "您的称呼")}
      placeholder={t("Shown to your table or group", "同桌和拼友可见")}
      maxLength={100}
      {...props}
    />
  );
}

export function NameSheet({ current, onClose }: { current: string | null | undefined; onClose(): void }): ReactNode {
  const [name, setName] = useState(current ?? "");
  return (
    <ActionSheet
      title={t("What should we call you?", "怎么称呼您？")}
      verb={t("Save", "保存")}
      work={() => mutate(ProfileUpdateMutation, { name })}
      onClose={onClose}
    >
      <NameField value={name} onChange={setName} />
    </ActionSheet>
  );
}
