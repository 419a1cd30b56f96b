import { type ReactNode, useState } from "react";
import { mutate } from "@/api/client";
import { chosenMeal, enterBranch, groupDraft } from "@/branches/place";
import { GroupCancelMutation, GroupCloseMutation, GroupLeaveMutation } from "@/generated/operations";
import type { GroupFragment } from "@/generated/types";
import { t, type Words } from "@/lib/language";
import { restart } from "@/shell/navigation";
import { Button, View } from "@/ui/elements";
import { Dock } from "@/ui/layout";
import { ActionSheet } from "@/ui/Sheet";

interface Ending {
  mutation: typeof GroupCloseMutation;
  verb: Words;
  effect: Words;
}

const CLOSE: Ending = {
  mutation: GroupCloseMutation,
  verb: ["Close and order now", "立即截止并下单"],
  effect: ["Everyone gets their own order, and nobody else can join.", "将为每位成员生成订单，其他人不能再加入。"],
};
const CANCEL: Ending = {
  mutation: GroupCancelMutation,
  verb: ["Cancel the group", "取消拼单"],
  effect: ["Nothing is ordered for anyone.", "所有成员都不会下单。"],
};
const LEAVE: Ending = {
  mutation: GroupLeaveMutation,
  verb: ["Leave the group", "退出拼单"],
  effect: ["Nothing is ordered for you.", "将不会为您下单。"],
};

/** For a group that is still open. */
export function GroupActions({ group }: { group: GroupFragment }): ReactNode {
  const [ending, setEnding] = useState<Ending | null>(null);
  const me = group.members.find(({ isViewer }) => isViewer);
  const full = group.members.length >= group.maxMembers;
  const choose = () => {
    enterBranch(group.branchId);
    chosenMeal.set(group.meal);
    groupDraft.set({ inviteCode: group.inviteCode, delivered: group.address !== null });
    restart("menu");
  };
  const way = me?.isLeader ? CANCEL : LEAVE;
  return (
    <>
      {me && (
        <View className="actions actions-centred">
          <Button className="pill" onPress={choose}>
            {t("Choose again", "重新选餐")}
          </Button>
          <Button className="pill" onPress={() => setEnding(way)}>
            {t(...way.verb)}
          </Button>
        </View>
      )}
      {!me && (
        <Dock>
          <Button className="button primary" disabled={full} onPress={choose}>
            {full ? t("This group is full", "拼单人数已满") : t("Choose my dishes", "我也来点")}
          </Button>
        </Dock>
      )}
      {me?.isLeader && group.members.length > 1 && (
        <Dock>
          <Button className="button primary" onPress={() => setEnding(CLOSE)}>
            {t(...CLOSE.verb)}
          </Button>
        </Dock>
      )}
      {ending && (
        <ActionSheet
          danger={ending !== CLOSE}
          title={t(...ending.verb)}
          verb={t("Confirm", "确定")}
          work={() => mutate(ending.mutation, { id: group.id })}
          onClose={() => setEnding(null)}
        >
          <View className="muted">{t(...ending.effect)}</View>
        </ActionSheet>
      )}
    </>
  );
}
