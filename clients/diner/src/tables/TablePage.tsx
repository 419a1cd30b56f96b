import type { ReactNode } from "react";
import { useAccount } from "@/account/useAccount";
import { mutate, once } from "@/api/client";
import { useAction } from "@/api/hooks";
import { present } from "@/api/http";
import { useFormats } from "@/branches/context";
import { seat } from "@/branches/place";
import { VisitPaymentStartMutation } from "@/generated/operations";
import type { PaymentMethod, VisitFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { tableName } from "@/lib/words";
import { Lines } from "@/orders/Lines";
import { StatusTag } from "@/orders/status";
import { MethodPicker, useMethod } from "@/payments/MethodPicker";
import { payerClient, usePayment } from "@/payments/usePayment";
import { go, restart, webPath } from "@/shell/navigation";
import { branchPage } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Submit } from "@/ui/controls";
import { Button, Text, View } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Card, Empty, Fact, Tag } from "@/ui/layout";
import { useVisit } from "./useVisit";

function Bill({ visit }: { visit: VisitFragment }): ReactNode {
  const [{ methods }, { money }, action, paying] = [useAccount(), useFormats(), useAction(), usePayment()];
  const [method, setMethod] = useMethod(methods, visit.amountDue);
  const pay = (method: PaymentMethod) =>
    action.run(async () => {
      const bill = { visitId: visit.id, method, expectedTotal: visit.amountDue, client: payerClient(webPath("table")) };
      const { paymentId, status, amount, checkout } = await once(bill, (input) =>
        mutate(VisitPaymentStartMutation, { input }),
      );
      await paying.follow({
        id: present(paymentId),
        method,
        status: present(status),
        amount: present(amount),
        checkout,
      });
    });
  return (
    <Card title={t("The table's bill", "本桌账单")}>
      <Fact name={t("Total", "合计")}>{money(visit.total)}</Fact>
      <Fact strong name={t("Still to pay", "待支付")}>
        {money(visit.amountDue)}
      </Fact>
      {visit.amountDue > 0 && method && (
        <>
          <MethodPicker methods={methods} value={method} onChange={setMethod} />
          <Submit action={action} onPress={() => pay(method)}>
            {t("Pay for the table", "整桌买单")}
          </Submit>
        </>
      )}
      {paying.sheet}
    </Card>
  );
}

function Party({ visit }: { visit: VisitFragment }): ReactNode {
  return (
    <>
      <Card>
        <View className="centred" role="group" label={t("Table code", "同桌码")}>
          <Text className="small muted">
            {t("Others scan the table and enter this code", "同桌扫码后输入此码即可加入")}
          </Text>
          <Text className="invite-code">{visit.code}</Text>
          <Text className="small muted">{t(`${visit.dinerCount} at the table`, `${visit.dinerCount} 人已入座`)}</Text>
        </View>
      </Card>
      {visit.orders.map(({ id, isMine, dinerName, status, lines, amountDue }) => (
        <Card
          key={id}
          title={isMine ? t("You", "我") : (dinerName ?? t("Someone at your table", "同桌"))}
          aside={<StatusTag status={status} />}
        >
          <Lines lines={lines} />
          {status !== "CANCELLED" && (
            <View className="spread">
              {amountDue > 0 ? (
                <Tag tone="warn">{t("Unpaid", "未付款")}</Tag>
              ) : (
                <Tag tone="good">{t("Paid", "已付款")}</Tag>
              )}
              {isMine && (
                <Button className="pill" onPress={() => go("order", { id })}>
                  {t("View", "查看")}
                </Button>
              )}
            </View>
          )}
        </Card>
      ))}
      {visit.orders.length > 0 && <Bill visit={visit} />}
    </>
  );
}

export default branchPage(function TablePage() {
  const [table, query] = [useStore(seat), useVisit()];
  const visit = query.data?.visit;
  const leave = () => {
    seat.set(null);
    restart("menu");
  };
  return (
    <Screen title={table ? tableName(table.name) : t("Your table", "我的桌台")}>
      {!table && (
        <Empty
          icon="table"
          title={t("You are not at a table", "您尚未入座")}
          detail={t("Scan the code on a table to join it.", "扫描桌码即可入座。")}
        />
      )}
      {table && !table.visitId && (
        <Empty icon="table" title={t("Your orders will be brought here", "餐品将送到本桌")} />
      )}
      {table?.visitId && (visit ? <Party visit={visit} /> : <Waiting on={query} />)}
      <Button className="button" onPress={() => restart("menu")}>
        {t("See the menu", "去点餐")}
      </Button>
      {table && (
        <Button className="button quiet" onPress={leave}>
          {t("Leave this table", "离开本桌")}
        </Button>
      )}
    </Screen>
  );
});
