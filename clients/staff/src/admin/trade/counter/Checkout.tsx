import { Alert, Button, Flex, type InputRef } from "antd";
import { type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { CounterInput, Fulfilment, MealInput } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { paymentMethodLabels } from "../../../shared/labels";
import { mutate } from "../../../shared/mutate";
import { type Fault, useAction } from "../../kit/actions";
import { CashDialog } from "../../kit/CashDialog";
import { useBranch } from "../../shell/scope";
import { CounterOrderPlaceDocument } from "./counter.graphql";
import { Key, useShortcuts } from "./keyboard";
import type { ReceiptProps } from "./Receipt";
import { linesOf, type Sale } from "./sale";

const t = texts({
  later: ["Pay later", "稍后付款"],
  badgeFirst: ["Scan a badge or pay code first.", "请先刷卡或扫付款码。"],
});

type Way = "cash" | "wallet" | "later";

interface Props {
  sale: Sale;
  meal: MealInput;
  fulfilment: Fulfilment;
  /** Undefined until the sale as it stands has been priced. */
  total: number | undefined;
  /** Whether something that was typed has yet to reach the sale. */
  entering: boolean;
  /** Whether it is of no use to wait for a total. */
  stalled: boolean;
  /** What was wrong with the last thing that was typed. */
  problem: string | undefined;
  /** Gets the focus back from a dialog. */
  box: RefObject<InputRef | null>;
  onSold(receipt: ReceiptProps): void;
  onStale(): void;
}

export function Checkout(props: Props) {
  const { sale, meal, fulfilment, total, entering, stalled, problem, box, onSold, onStale } = props;
  const branchId = useBranch().id;
  const [wanted, setWanted] = useState<{ way: Way; despite?: string }>();
  const want = (way: Way) => setWanted({ way, despite: problem });
  const [cashDue, setCashDue] = useState<number>();
  const [refused, setRefused] = useState<{ sale: Sale; faults: readonly Fault[] }>();
  const { run, busy } = useAction((faults) => setRefused({ sale, faults }));

  async function place(way: Way, seen: number) {
    const { name, tableId, ...details } = sale.details;
    const counter: CounterInput = { name, tableId, member: sale.member?.shown, paidInCash: way === "cash" };
    const payload = await mutate(CounterOrderPlaceDocument, {
      counter,
      input: {
        ...details,
        branchId,
        meal,
        fulfilment,
        idempotencyKey: sale.idempotencyKey,
        lines: linesOf(sale),
        payFromWallet: way === "wallet",
        expectedTotal: seen,
      },
    });
    if (payload.userErrors.length > 0) onStale();
    return payload;
  }

  const pay = useEffectEvent(async (way: Way, seen: number) => {
    if (way === "wallet" && !sale.member) return setRefused({ sale, faults: [{ message: t.badgeFirst }] });
    if (way === "cash") return setCashDue(seen);
    const order = (await run(() => place(way, seen)))?.order;
    if (order) onSold({ order });
  });

  // A quick cashier presses the key before the last dish has been found and priced.
  useEffect(() => {
    if (!wanted || entering || (total === undefined && !stalled)) return;
    setWanted(undefined);
    const surprised = problem !== undefined && problem !== wanted.despite;
    if (!stalled && !surprised && total !== undefined) void pay(wanted.way, total);
  }, [wanted, entering, stalled, problem, total]);

  const takingCash = cashDue !== undefined;
  useEffect(() => {
    if (!takingCash) box.current?.focus();
  }, [takingCash, box]);

  useShortcuts({ F8: () => want("cash"), F9: () => want("wallet") });
  const button = (way: Way) => ({ disabled: sale.lines.length === 0 || busy, onClick: () => want(way) });
  return (
    <>
      {refused?.sale === sale && (
        <Alert type="error" showIcon title={refused.faults.map(({ message }) => message).join(" ")} />
      )}
      <Flex gap={8}>
        <Button
          {...button("cash")}
          block
          size="large"
          type={sale.member ? "default" : "primary"}
          aria-keyshortcuts="F8"
        >
          {paymentMethodLabels.CASH}
          <Key name="F8" />
        </Button>
        <Button
          {...button("wallet")}
          block
          size="large"
          type={sale.member ? "primary" : "default"}
          aria-keyshortcuts="F9"
        >
          {paymentMethodLabels.WALLET}
          <Key name="F9" />
        </Button>
      </Flex>
      <Button {...button("later")} type="text">
        {t.later}
      </Button>
      {cashDue !== undefined && (
        <CashDialog
          due={total ?? cashDue}
          submit={() => place("cash", total ?? cashDue)}
          onDone={({ order }, change) => order && onSold({ order, change })}
          onClose={() => setCashDue(undefined)}
        />
      )}
    </>
  );
}
