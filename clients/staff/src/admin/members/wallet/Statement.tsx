import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType, Typography } from "antd";
import { Link } from "react-router";
import type { LedgerEntryKind } from "../../../schema.graphql";
import { labels, texts } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { PagedTable, usePaging } from "../../kit/tables";
import { useFormat } from "../../kit/useFormat";
import { place, useScope } from "../../shell/scope";
import { funds } from "../memberTexts";
import { type WalletLineFragment as Line, WalletStatementDocument } from "./wallets.graphql";
import { t as walletWords } from "./walletTexts";

const t = texts({
  title: ["Statement", "钱包明细"],
  at: ["When", "时间"],
  kind: ["What", "类型"],
  balance: ["Balance", "余额"],
  detail: ["Detail", "说明"],
  order: ["Order", "查看订单"],
  by: ["By", "操作人"],
  empty: ["No money has gone in or out yet.", "还没有收支记录。"],
});

const kinds = labels<LedgerEntryKind>({
  TOP_UP: ["Top-up", "充值"],
  GRANT: ["Grant", "补贴发放"],
  SPEND: ["Spent", "消费"],
  REFUND: ["Refund", "退款"],
  ADJUSTMENT: ["Adjustment", "调整"],
  EXPIRY: ["Lapsed", "补贴过期"],
  PAY_OUT: ["Paid out", "销户退款"],
});

export function Statement({ memberId }: { memberId: string }) {
  const { money, date, dateTime } = useFormat();
  const { branches, can } = useScope();
  const paging = usePaging(memberId);
  const query = useQuery(WalletStatementDocument, { variables: { memberId, ...paging.variables } });

  const columns: TableColumnsType<Line> = [
    { title: t.at, render: (_, { at }) => dateTime(at) },
    { title: t.kind, render: (_, { kind }) => kinds[kind] },
    { title: walletWords.fund, render: (_, { fund }) => funds[fund] },
    {
      title: walletWords.amount,
      align: "right",
      render: (_, { amount }) => (
        <Typography.Text
          strong
          type={amount > 0 ? "success" : undefined}
        >{`${amount > 0 ? "+" : ""}${money(amount)}`}</Typography.Text>
      ),
    },
    { title: t.balance, align: "right", render: (_, { balance }) => money(balance) },
    {
      title: t.detail,
      render: (_, { reason, kind, expiresOn, orderId, branchId }) => (
        <Flex gap={8} wrap>
          {reason && <span>{reason}</span>}
          {kind === "GRANT" && expiresOn && <span className="muted">{walletWords.until(date(expiresOn))}</span>}
          {orderId && branchId && can("VIEW_ORDERS") && (
            <Link to={`/orders/${orderId}`} onClick={() => place.set(branchId)}>
              {t.order}
            </Link>
          )}
        </Flex>
      ),
    },
    { title: words.branch, render: (_, { branchId }) => branches.find(({ id }) => id === branchId)?.name },
    { title: t.by, dataIndex: "employee" },
  ];

  return (
    <>
      <h2>{t.title}</h2>
      <PagedTable
        query={query}
        paging={paging}
        connection={({ member }) => member?.wallet.statement}
        columns={columns}
        empty={t.empty}
      />
    </>
  );
}
