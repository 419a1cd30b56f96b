import { type ReactNode, useContext, useEffect, useRef, useState } from "react";
import { PageShown, useAction } from "@/api/hooks";
import { interrupted } from "@/api/socket";
import { useUsualFulfilment } from "@/cart/useCart";
import { WithCart } from "@/cart/WithCart";
import type { Fulfilment } from "@/generated/types";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { payOnArrival } from "@/orders/payOnArrival";
import { platform } from "@/platform";
import { replace } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Submit } from "@/ui/controls";
import { View } from "@/ui/elements";
import { Empty } from "@/ui/layout";
import { CheckoutForm } from "./CheckoutForm";
import { type Attempt, place, unanswered } from "./placing";
import { useReadyMessage } from "./useReadyMessage";

function InDoubt({ busy, retry }: { busy: boolean; retry(): void }): ReactNode {
  const shown = useContext(PageShown);
  const latest = useRef(retry);
  latest.current = retry;
  useEffect(() => {
    if (!shown) return;
    const stops = [
      platform.onResume(() => latest.current()),
      interrupted.subscribe(() => interrupted.get() || latest.current()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [shown]);
  if (busy)
    return (
      <Empty icon="bowl" title={t("Placing your order…", "正在提交订单…")}>
        <View className="spinner" />
      </Empty>
    );
  return (
    <Empty
      icon="warning"
      title={t("We have not heard back about your order", "尚未收到下单结果")}
      detail={t(
        "It may have gone through. Trying again is safe: you will never get two.",
        "订单可能已提交成功。请放心重试，不会重复下单。",
      )}
    >
      <Submit action={{ busy, failure: undefined }} onPress={retry}>
        {t("Try again", "重试")}
      </Submit>
    </Empty>
  );
}

export default branchPage(function CheckoutPage() {
  const usual = useUsualFulfilment();
  const [chosen, setFulfilment] = useState<Fulfilment>();
  const fulfilment = chosen ?? usual;
  const [action, pending] = [useAction(), useStore(unanswered)];
  const [placed, setPlaced] = useState(false);

  const readyMessage = useReadyMessage();

  const submit = (attempt: Attempt) =>
    action.run(async () => {
      if (!pending && fulfilment === "PICKUP") await readyMessage.ask();
      const id = await place(attempt);
      readyMessage.spendOn(id);
      setPlaced(true);
      if (attempt.method) payOnArrival.set({ orderId: id, method: attempt.method });
      replace("order", { id });
      unanswered.set(null);
    });

  return (
    <Screen title={t("Checkout", "确认订单")}>
      {(pending || placed) && <InDoubt busy={action.busy || placed} retry={() => pending && submit(pending)} />}
      {/* Hidden rather than removed, so that a refusal loses nothing that was typed. */}
      <View className={pending || placed ? "hidden" : "stack"}>
        <WithCart fulfilment={fulfilment}>
          {(filled) => (
            <CheckoutForm
              {...filled}
              fulfilment={fulfilment}
              action={action}
              onFulfilment={setFulfilment}
              onSubmit={submit}
            />
          )}
        </WithCart>
      </View>
    </Screen>
  );
});
