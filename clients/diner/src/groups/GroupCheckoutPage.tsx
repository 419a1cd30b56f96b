import { type ReactNode, useEffect, useState } from "react";
import { NameField } from "@/account/NameSheet";
import { useAccount } from "@/account/useAccount";
import { AddressPicker, useAddressChoice } from "@/addresses/AddressPicker";
import { mutate, once } from "@/api/client";
import { invalid } from "@/api/failure";
import { useAction } from "@/api/hooks";
import { present } from "@/api/http";
import { useBranch, useFormats } from "@/branches/context";
import { groupDraft, leaveGroupDraft } from "@/branches/place";
import { CartLines } from "@/cart/CartLines";
import { Totals } from "@/cart/Totals";
import { asInput } from "@/cart/useCart";
import { type FilledCart, WithCart } from "@/cart/WithCart";
import { SlotPicker } from "@/checkout/SlotPicker";
import { GroupCreateMutation, GroupJoinMutation, ProfileUpdateMutation } from "@/generated/operations";
import { now } from "@/lib/clock";
import { MINUTE_MS } from "@/lib/dates";
import { t } from "@/lib/language";
import { FULFILMENTS } from "@/lib/words";
import { replace, restart } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { ChoiceField, Choices, Submit } from "@/ui/controls";
import { View } from "@/ui/elements";
import { Card, Dock, Row } from "@/ui/layout";

const MINUTES_OPEN = [15, 30, 60, 120];
const LONGEST_OPEN_MS = 23 * 60 * MINUTE_MS;
const SIZES = [2, 5, 10, 20, 50, 200];
const WAYS = ["PICKUP", "DELIVERY"] as const;

interface Props extends FilledCart {
  inviteCode: string | null;
  delivered: boolean;
  onDelivered(delivered: boolean): void;
}

function GroupForm({ menu, cart, quote, inviteCode, delivered, onDelivered }: Props): ReactNode {
  const [branch, formats, action] = [useBranch(), useFormats(), useAction()];
  const account = useAccount();
  const hasWallet = account.methods.includes("WALLET");
  const [name, setName] = useState("");
  const [openedAt] = useState(now);
  const last = Math.min(Date.parse(menu.ordersUntil), openedAt + LONGEST_OPEN_MS);
  const deadlines = [...MINUTES_OPEN.map((minutes) => openedAt + minutes * MINUTE_MS).filter((at) => at < last), last];
  const [deadline, setDeadline] = useState(deadlines[0] ?? last);
  const [maxMembers, setMaxMembers] = useState(10);
  const [pickupSlotId, setSlot] = useState<string | null>(null);
  const [fromWallet, setFromWallet] = useState(true);
  const address = useAddressChoice(delivered && !inviteCode);
  const ways = WAYS.filter((way) => branch.fulfilments.includes(way));

  const submit = () =>
    action.run(async () => {
      const part = { lines: cart.lines.map(asInput), payFromWallet: hasWallet && fromWallet };
      if (!inviteCode && delivered && !address.id)
        throw invalid("addressId", t("Add an address to deliver to.", "请添加收货地址。"));
      const terms = {
        ...{ branchId: branch.id, meal: menu.meal, deadline: new Date(deadline).toISOString(), maxMembers },
        ...(delivered ? { addressId: address.id } : { pickupSlotId }),
      };
      if (name.trim()) await mutate(ProfileUpdateMutation, { name });
      const { groupOrder } = await (inviteCode
        ? mutate(GroupJoinMutation, { input: { ...part, inviteCode } })
        : once({ ...part, ...terms }, (input) => mutate(GroupCreateMutation, { input })));
      // The group has the lines now. A cart that stays full is a nuisance, and no reason to stop.
      await cart.clear().catch(() => {});
      restart("group", { code: present(groupOrder).inviteCode });
      leaveGroupDraft();
    });

  return (
    <>
      {!inviteCode && (
        <Card title={formats.meal(menu.meal)}>
          {ways.length > 1 && (
            <Choices
              look="segments"
              label={t("Way to eat", "用餐方式")}
              choices={ways.map((way) => ({ value: way === "DELIVERY", name: t(...FULFILMENTS[way]) }))}
              chosen={[delivered]}
              onPress={onDelivered}
            />
          )}
          {delivered ? (
            <AddressPicker choice={address} />
          ) : (
            <SlotPicker meal={menu.meal} value={pickupSlotId} onChange={setSlot} />
          )}
          <ChoiceField
            look="strip"
            label={t("Others can join until", "拼单截止时间")}
            choices={deadlines.map((value) => ({ value, name: formats.moment(value) }))}
            chosen={[deadline]}
            onPress={setDeadline}
          />
          <ChoiceField
            look="strip"
            label={t("People, at most", "人数上限")}
            choices={SIZES.map((value) => ({ value, name: String(value) }))}
            chosen={[maxMembers]}
            onPress={setMaxMembers}
          />
        </Card>
      )}
      <Card title={t("Your part", "我点的菜")}>
        {!account.data?.viewer?.name && <NameField value={name} onChange={setName} />}
        <CartLines menu={menu} cart={cart} />
        <Totals of={{ ...quote, deliveryFee: 0, total: quote.total - quote.deliveryFee }} />
        {quote.deliveryFee > 0 && (
          <View className="small muted">
            {t(
              `Plus your share of ${formats.money(quote.deliveryFee)} for delivery.`,
              `另需均摊配送费 ${formats.money(quote.deliveryFee)}。`,
            )}
          </View>
        )}
        {hasWallet ? (
          <Row
            icon="wallet"
            title={t("Pay from my wallet when it closes", "截止时自动从钱包扣款")}
            pressed={fromWallet}
            onPress={() => setFromWallet(!fromWallet)}
          />
        ) : (
          <View className="small muted">{t("You pay when the group closes.", "拼单截止后再付款。")}</View>
        )}
      </Card>
      <Dock>
        <Submit action={action} disabled={!cart.settled || quote.lines.some(({ problem }) => problem)} onPress={submit}>
          {inviteCode ? t("Join the group", "加入拼单") : t("Start and invite", "发起并邀请")}
        </Submit>
      </Dock>
    </>
  );
}

export default branchPage(function GroupCheckoutPage({ params }) {
  const inviteCode = params.code ?? null;
  const { fulfilments } = useBranch();
  const [delivered, setDelivered] = useState(groupDraft.get()?.delivered || !fulfilments.includes("PICKUP"));
  // A reload forgets the group's meal, and the prices shown would be another's. Its page leads back, cart and all.
  const [adrift] = useState(inviteCode !== null && groupDraft.get()?.inviteCode !== inviteCode);
  useEffect(() => {
    if (adrift) replace("group", { code: params.code });
  }, [adrift, params.code]);
  if (adrift) return null;
  return (
    <Screen title={inviteCode ? t("Join the group", "加入拼单") : t("Start a group order", "发起拼单")}>
      <WithCart fulfilment={delivered ? "DELIVERY" : "PICKUP"}>
        {(filled) => <GroupForm {...filled} inviteCode={inviteCode} delivered={delivered} onDelivered={setDelivered} />}
      </WithCart>
    </Screen>
  );
});
