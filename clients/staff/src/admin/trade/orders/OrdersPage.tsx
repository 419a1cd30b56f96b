import { Checkbox, Input, Tabs } from "antd";
import { useSearchParams } from "react-router";
import { optionsOf, texts } from "../../../shared/i18n";
import { orderStatusLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { DateRangeInput } from "../../kit/dateInputs";
import { Page } from "../../kit/Page";
import { OrderTable, useOrderList } from "./OrderTable";
import { t } from "./orderTexts";
import { searchFilter, searchTexts } from "./search";

const own = texts({
  unpaid: ["Money is still due", "仅看未付清"],
  empty: ["No orders yet. They appear here as they are placed.", "还没有订单。新订单会实时出现在这里。"],
});

const STATUSES = optionsOf(orderStatusLabels);

export default function OrdersPage() {
  // In the address, so that coming back from an order finds the list as it was.
  const [params, setParams] = useSearchParams();
  const chosen = Object.fromEntries(params);
  const change = (to: Record<string, string | undefined>) =>
    setParams(
      Object.entries({ ...chosen, ...to }).flatMap(([name, value]): [string, string][] =>
        value ? [[name, value]] : [],
      ),
      { replace: true },
    );
  const { search = "", from, to, unpaid } = chosen;
  const status = STATUSES.find(({ value }) => value === chosen.status)?.value;
  const list = useOrderList({
    ...searchFilter(search),
    statuses: status && [status],
    from,
    to,
    unpaid: unpaid ? true : null,
  });
  const counts = (list.query.data ?? list.query.previousData)?.orders?.countsByStatus;

  const tab = (key: string, label: string, count?: number) => ({
    key,
    label: (
      <>
        {label} <span className="muted">{count}</span>
      </>
    ),
  });
  const all = counts?.reduce((sum, { count }) => sum + count, 0);
  const tabs = [
    tab("ALL", words.all, all),
    ...STATUSES.map(({ value, label }) => tab(value, label, counts?.find(({ status }) => status === value)?.count)),
  ];
  const table = <OrderTable list={list} empty={params.size > 0 ? searchTexts.none : own.empty} />;

  return (
    <Page
      title={t.orders}
      filters={
        <>
          <Input.Search
            key={search}
            allowClear
            aria-label={words.search}
            placeholder={searchTexts.hint}
            defaultValue={search}
            autoFocus={search !== ""}
            onSearch={(search) => change({ search })}
            style={{ width: 340 }}
          />
          <DateRangeInput
            value={from && to ? { from, to } : null}
            onChange={(range) => change({ from: range?.from, to: range?.to })}
          />
          <Checkbox checked={!!unpaid} onChange={({ target }) => change({ unpaid: target.checked ? "1" : undefined })}>
            {own.unpaid}
          </Checkbox>
        </>
      }
    >
      <Tabs
        activeKey={status ?? "ALL"}
        onChange={(key) => change({ status: key === "ALL" ? undefined : key })}
        items={tabs.map((each) => ({ ...each, children: each.key === (status ?? "ALL") && table }))}
      />
    </Page>
  );
}
