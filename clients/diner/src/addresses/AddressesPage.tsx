import { useState } from "react";
import { mutate } from "@/api/client";
import { useAction, useQuery } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { AddressDeleteMutation, AddressesQuery, AddressSetDefaultMutation } from "@/generated/operations";
import type { AddressFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Button, View } from "@/ui/elements";
import { Problem, Waiting } from "@/ui/feedback";
import { Card, Dock, Empty, Tag } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";
import { OutOfRange } from "./AddressPicker";
import { AddressSheet } from "./AddressSheet";

export default branchPage(function AddressesPage() {
  const query = useQuery(AddressesQuery, { branchId: useBranch().id });
  const addresses = query.data?.viewer?.addresses;
  const action = useAction();
  const [editing, setEditing] = useState<{ address?: AddressFragment } | null>(null);
  const [deleting, setDeleting] = useState<AddressFragment | null>(null);
  return (
    <Screen title={t("Addresses", "收货地址")}>
      {!addresses && <Waiting on={query} />}
      {addresses?.length === 0 && (
        <Empty
          icon="pin"
          title={t("No addresses yet", "还没有地址")}
          detail={t("Add one to have meals delivered.", "添加地址后即可使用外送。")}
        />
      )}
      <Problem of={action.failure} />
      {addresses?.map((address) => (
        <Card
          key={address.id}
          title={address.label ?? address.text}
          aside={address.isDefault && <Tag tone="accent">{t("Default", "默认")}</Tag>}
        >
          <View>
            {address.label && <View>{address.text}</View>}
            <View className="small muted">{`${address.contactName} · ${address.phone}`}</View>
            <OutOfRange address={address} />
          </View>
          <View className="actions">
            {!address.isDefault && (
              <Button
                className="pill"
                onPress={() => action.run(() => mutate(AddressSetDefaultMutation, { id: address.id }))}
              >
                {t("Make default", "设为默认")}
              </Button>
            )}
            <Button className="pill" onPress={() => setEditing({ address })}>
              {t("Edit", "编辑")}
            </Button>
            <Button className="pill" onPress={() => setDeleting(address)}>
              {t("Delete", "删除")}
            </Button>
          </View>
        </Card>
      ))}
      <Dock>
        <Button className="button primary" onPress={() => setEditing({})}>
          {t("New address", "新增地址")}
        </Button>
      </Dock>
      {editing && <AddressSheet {...editing} onClose={() => setEditing(null)} />}
      {deleting && (
        <ActionSheet
          danger
          title={t("Delete this address?", "删除该地址？")}
          verb={t("Delete", "删除")}
          work={() => mutate(AddressDeleteMutation, { id: deleting.id })}
          onClose={() => setDeleting(null)}
        >
          <View className="muted">{deleting.text}</View>
        </ActionSheet>
      )}
    </Screen>
  );
});
