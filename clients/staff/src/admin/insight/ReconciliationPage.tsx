import { useQuery } from "@apollo/client/react";
import { Alert, Button, Flex, Select } from "antd";
import dayjs from "dayjs";
import { useState } from "react";
import { Link } from "react-router";
import type { BillDifferenceKind } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";
import { addDays, dateAt } from "../../shared/time";
import { DateInput } from "../kit/dateInputs";
import { Page } from "../kit/Page";
import { Loaded, Nothing } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { useRestaurant, useScope } from "../shell/scope";
import { ReconcilableAccountsDocument, ReconcileDayDocument } from "./reconciliation.graphql";
import { Figures } from "./reports/Figures";
import { orDash } from "./reports/reportTexts";

const t = texts({
  title: ["Reconciliation", "微信支付对账"],
  intro: [
    "Compares WeChat Pay's bill for a day with what is recorded here, and changes nothing. A bill is ready by 10:00 the next day, Beijing time.",
    "将微信支付某一天的账单与本系统记录逐笔比对，不会修改任何数据。账单于次日 10:00（北京时间）前生成。",
  ],
  noAccount: ["The restaurant has no WeChat Pay account.", "餐厅尚未配置微信支付商户号。"],
  account: ["Merchant number", "商户号"],
  day: ["Day of the bill", "账单日期"],
  compare: ["Fetch and compare", "下载并比对"],
  matched: ["Lines that agree", "一致笔数"],
  differences: ["Differences", "差异笔数"],
  paid: ["Payments on the bill", "账单收款"],
  refunded: ["Refunds on the bill", "账单退款"],
  agree: ["The bill and the records agree.", "账单与记录完全一致。"],
  what: ["What", "类型"],
  payment: ["Payment", "收款"],
  refund: ["Refund", "退款"],
  number: ["Merchant's order number", "商户单号"],
  how: ["Difference", "差异"],
  billed: ["On the bill", "账单金额"],
  recorded: ["Recorded here", "系统金额"],
});

const kinds = labels<BillDifferenceKind>({
  UNKNOWN_HERE: ["On the bill, and unknown here", "账单中有，系统中没有"],
  UNSETTLED_HERE: ["On the bill, and not settled here", "账单中有，系统中未成功"],
  NOT_BILLED: ["Settled here, and not on the bill", "系统中已成功，账单中没有"],
  REPEATED: ["On the bill more than once", "账单中重复出现"],
  AMOUNT: ["The amounts differ", "金额不一致"],
});

interface Bill {
  merchantId: string;
  date: string;
}

function Comparison({ bill }: { bill: Bill }) {
  const { money } = useFormat();
  const { can } = useScope();
  const query = useQuery(ReconcileDayDocument, { variables: bill, fetchPolicy: "no-cache" });
  return (
    <Loaded query={query}>
      {({ reconciliation: found }) =>
        found && (
          <>
            <Figures
              of={[
                [t.matched, found.matched],
                [t.differences, found.differences.length],
                [t.paid, money(found.paid)],
                [t.refunded, money(found.refunded)],
              ]}
            />
            {found.differences.length === 0 ? (
              <Alert type="success" showIcon title={t.agree} />
            ) : (
              <DataTable
                rows={found.differences.map((difference, id) => ({ ...difference, id }))}
                pagination={{ pageSize: 50, showSizeChanger: false, hideOnSinglePage: true }}
                columns={[
                  { title: t.what, render: (_, { refund }) => (refund ? t.refund : t.payment) },
                  {
                    title: t.number,
                    render: (_, { number, orderId }) =>
                      orderId && can("VIEW_ORDERS") ? <Link to={`/orders/${orderId}`}>{number}</Link> : number,
                  },
                  { title: t.how, render: (_, { kind }) => kinds[kind] },
                  { title: t.billed, align: "right", render: (_, { billed }) => orDash(billed, money) },
                  { title: t.recorded, align: "right", render: (_, { recorded }) => orDash(recorded, money) },
                ]}
              />
            )}
          </>
        )
      }
    </Loaded>
  );
}

export default function ReconciliationPage() {
  const accounts = useQuery(ReconcilableAccountsDocument, { variables: { restaurantId: useRestaurant().id } });
  const yesterday = addDays(dateAt(Date.now(), "Asia/Shanghai"), -1);
  const [date, setDate] = useState(yesterday);
  const [chosen, setChosen] = useState<string>();
  // Only on request, since each comparison downloads a bill.
  const [asked, setAsked] = useState<Bill>();
  return (
    <Page title={t.title} intro={t.intro}>
      <Loaded query={accounts}>
        {({ merchants }) => {
          const wechat = merchants?.filter(({ kind }) => kind === "WECHAT_PAY") ?? [];
          const merchantId = chosen ?? wechat[0]?.id;
          if (!merchantId) return <Nothing text={t.noAccount} />;
          return (
            <>
              <Flex gap={8} wrap>
                <Select
                  aria-label={t.account}
                  value={merchantId}
                  options={wechat.map(({ id, account }) => ({ value: id, label: `${t.account} ${account}` }))}
                  onChange={setChosen}
                />
                <DateInput
                  aria-label={t.day}
                  allowClear={false}
                  maxDate={dayjs(yesterday)}
                  value={date}
                  onChange={(to) => to && setDate(to)}
                />
                <Button type="primary" onClick={() => setAsked({ merchantId, date })}>
                  {t.compare}
                </Button>
              </Flex>
              {asked?.date === date && asked.merchantId === merchantId && <Comparison bill={asked} />}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
