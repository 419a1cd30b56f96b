import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { invalid } from "@/api/failure";
import { useAction } from "@/api/hooks";
import { present } from "@/api/http";
import { useBranch } from "@/branches/context";
import { AddressCreateMutation, AddressUpdateMutation } from "@/generated/operations";
import type { AddressFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { platform } from "@/platform";
import { Field, Submit } from "@/ui/controls";
import { Problem } from "@/ui/feedback";
import { Row } from "@/ui/layout";
import { Sheet } from "@/ui/Sheet";

interface Props {
  /** Omitted: a new one. */
  address?: AddressFragment;
  onSaved?(id: string): void;
  onClose(): void;
}

export function AddressSheet({ address, onSaved, onClose }: Props): ReactNode {
  const needsLocation = !!useBranch().delivery?.area;
  const [form, setForm] = useState({
    text: address?.text ?? "",
    contactName: address?.contactName ?? "",
    phone: address?.phone ?? "",
    label: address?.label ?? "",
  });
  const [location, setLocation] = useState(address?.location ?? null);
  const [action, locating] = [useAction(), useAction()];

  const save = () =>
    action.run(async () => {
      if (!form.text.trim()) throw invalid("text", t("Say where to deliver.", "请填写详细地址。"));
      if (!form.contactName.trim()) throw invalid("contactName", t("Say whom to ask for.", "请填写联系人。"));
      const input = { ...form, label: form.label.trim() || null, location };
      const saved = await (address
        ? mutate(AddressUpdateMutation, { id: address.id, input })
        : mutate(AddressCreateMutation, { input }));
      onSaved?.(present(saved.address).id);
      onClose();
    });
  const locate = () =>
    locating.run(() =>
      platform.locate().then(setLocation, () => {
        throw invalid(
          "location",
          t(
            "No location was given. Allow it in your phone's settings, and try again.",
            "未能获取位置，请在设置中允许定位后重试。",
          ),
        );
      }),
    );
  const field = (name: keyof typeof form) => ({
    name,
    value: form[name],
    failure: action.failure,
    onChange: (value: string) => setForm((old) => ({ ...old, [name]: value })),
    onSubmit: save,
  });

  return (
    <Sheet
      title={address ? t("Edit address", "编辑地址") : t("New address", "新增地址")}
      onClose={onClose}
      footer={
        <Submit action={action} onPress={save}>
          {t("Save", "保存")}
        </Submit>
      }
    >
      <Field
        {...field("text")}
        label={t("Address", "详细地址")}
        placeholder={t("Building, floor and door", "楼宇、楼层、门牌号")}
        maxLength={500}
      />
      <Field {...field("contactName")} label={t("Contact", "联系人")} maxLength={100} />
      <Field {...field("phone")} label={t("Phone", "电话")} kind="phone" />
      <Field
        {...field("label")}
        label={t("Label (optional)", "标签（选填）")}
        placeholder={t("Office", "公司")}
        maxLength={100}
      />
      <Row
        icon="pin"
        title={platform.miniProgram ? t("Choose on the map", "在地图上选点") : t("Use where I am now", "使用当前位置")}
        detail={
          location
            ? `${location.latitude.toFixed(4)}, ${location.longitude.toFixed(4)}`
            : needsLocation
              ? t("Needed to check that it is in the delivery area", "用于确认是否在配送范围内")
              : null
        }
        pressed={!!location}
        disabled={locating.busy}
        onPress={locate}
      />
      <Problem of={locating.failure} />
    </Sheet>
  );
}
