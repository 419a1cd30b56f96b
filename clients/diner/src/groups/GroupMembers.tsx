import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { useFormats } from "@/branches/context";
import { GroupMemberRemoveMutation } from "@/generated/operations";
import type { GroupFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { AllergensChanged } from "@/orders/AllergensChanged";
import { Lines } from "@/orders/Lines";
import { IconButton } from "@/ui/controls";
import { Text, View } from "@/ui/elements";
import { Card, Tag } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";

export function GroupMembers({ group, canRemove }: { group: GroupFragment; canRemove: boolean }): ReactNode {
  const { money } = useFormats();
  const [removing, setRemoving] = useState<{ memberId: string; name: string } | null>(null);
  return (
    <Card
      title={t("Who is in", "拼单成员")}
      aside={<Text className="muted">{`${group.members.length} / ${group.maxMembers}`}</Text>}
    >
      {group.members.map((member, index) => {
        const name = member.isViewer ? t("You", "我") : (member.name ?? t(`Diner ${index + 1}`, `拼友 ${index + 1}`));
        return (
          <View key={member.id} className="part" role="group" label={name}>
            <View className="spread">
              <View className="avatar">{member.name ? [...member.name][0] : index + 1}</View>
              <Text className="row-title">{name}</Text>
              <View className="grow">{member.isLeader && <Tag tone="accent">{t("Organiser", "发起人")}</Tag>}</View>
              <Text className="strong">{money(member.total)}</Text>
              {canRemove && !member.isViewer && (
                <IconButton
                  icon="close"
                  className="muted"
                  label={t(`Remove ${name}`, `移除${name}`)}
                  onPress={() => setRemoving({ memberId: member.id, name })}
                />
              )}
            </View>
            <Lines lines={member.lines} />
            <AllergensChanged dishes={member.allergensChanged} />
          </View>
        );
      })}
      {removing && (
        <ActionSheet
          danger
          title={t(`Remove ${removing.name}?`, `移除${removing.name}？`)}
          verb={t("Remove", "移除")}
          work={() => mutate(GroupMemberRemoveMutation, { id: group.id, memberId: removing.memberId })}
          onClose={() => setRemoving(null)}
        />
      )}
    </Card>
  );
}
