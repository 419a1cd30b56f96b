import { Tabs } from "antd";
import { type ReactNode, useState } from "react";
import type { Permission } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { Page } from "../../kit/Page";
import { useScope } from "../../shell/scope";
import { HandoverTab } from "./HandoverTab";
import { Key, useShortcuts } from "./keyboard";
import { SaleTab } from "./SaleTab";
import { newSale } from "./sale";
import { UnpaidTab } from "./UnpaidTab";
import { WalletTab } from "./WalletTab";
import "../trade.css";

const t = texts({
  title: ["Counter", "收银台"],
  sale: ["New order", "点单"],
  charge: ["Charge a wallet", "钱包扣款"],
  topUp: ["Top up", "充值"],
  unpaid: ["Unpaid orders", "待收款"],
  handover: ["Hand over", "取餐核销"],
});

export default function CounterPage() {
  const { can } = useScope();
  // Held here, so that a top-up in the middle of a sale does not lose it.
  const [sale, setSale] = useState(() => newSale());
  const all: [key: string, label: string, needs: Permission, content: ReactNode][] = [
    ["F1", t.sale, "TAKE_ORDERS", <SaleTab key="sale" sale={sale} setSale={setSale} />],
    ["F2", t.charge, "TAKE_ORDERS", <WalletTab key="charge" charging />],
    ["F3", t.topUp, "TAKE_ORDERS", <WalletTab key="top-up" charging={false} />],
    ["F4", t.unpaid, "TAKE_ORDERS", <UnpaidTab key="unpaid" />],
    ["F7", t.handover, "HANDLE_ORDERS", <HandoverTab key="handover" />],
  ];
  const tabs = all.filter(([, , needs]) => can(needs));
  const [active, setActive] = useState(tabs[0]?.[0]);
  useShortcuts(Object.fromEntries(tabs.map(([key]) => [key, () => setActive(key)])));
  return (
    <Page title={t.title}>
      <Tabs
        activeKey={active}
        onChange={setActive}
        style={{ marginTop: -12 }}
        items={tabs.map(([key, label, , content]) => ({
          key,
          label: (
            <>
              {label}
              <Key name={key} />
            </>
          ),
          // Only the open tab may listen to the keyboard.
          children: key === active && content,
        }))}
      />
    </Page>
  );
}
