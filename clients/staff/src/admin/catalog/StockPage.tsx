import { HistoryOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Button, Checkbox, Flex, Switch, type TableColumnsType } from "antd";
import { useState } from "react";
import type { MealInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { send, useAction } from "../kit/actions";
import { RowButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { SearchBox } from "../kit/SearchBox";
import { StatusTag } from "../kit/StatusTag";
import { Loaded } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useChosenMeal } from "../planning/meals";
import { useBranch } from "../shell/scope";
import { t as itemWords, stockLabels } from "./itemTexts";
import { Thumbnail } from "./Picture";
import { StockDialog } from "./StockDialog";
import { StockHistory } from "./StockHistory";
import { type StockRowFragment as Count, StockCountMarkDocument, StockCountsDocument } from "./stock.graphql";

const t = texts({
  intro: ["The portions of one meal: supplied = sold + held + left.", "某一餐的份数：供应 = 已售 + 待支付 + 剩余。"],
  history: ["History", "记录"],
  limitedOnly: ["Only limited or sold out", "仅看限量或售罄"],
  supplied: ["Supplied", "供应"],
  sold: ["Sold", "已售"],
  held: ["Held, unpaid", "待支付"],
  left: ["Left", "剩余"],
  low: ["Low", "紧张"],
  soldOut: ["Sold out", "售罄"],
  marked: ["Marked sold out", "标记售罄"],
  change: ["Change", "调整"],
  running: ["Running count", "累计库存"],
  empty: ["Nothing to count here.", "没有符合条件的菜品。"],
});

const POLL_MILLISECONDS = 10_000;

function SoldOutSwitch({ count: { item, markedSoldOut }, meal }: { count: Count; meal: MealInput }) {
  const { run, busy } = useAction();
  return (
    <Switch
      size="small"
      aria-label={`${t.marked}: ${item.name}`}
      checked={markedSoldOut}
      loading={busy}
      onChange={(soldOut) => run(() => send(StockCountMarkDocument, { input: { itemId: item.id, meal, soldOut } }))}
    />
  );
}

function Left({ count: { left, markedSoldOut }, lowAt }: { count: Count; lowAt: number }) {
  const out = markedSoldOut || left === 0;
  return (
    <Flex gap={8} justify="end" align="center">
      {out && <StatusTag tone="error">{t.soldOut}</StatusTag>}
      {!out && left !== null && left <= lowAt && <StatusTag tone="warning">{t.low}</StatusTag>}
      {left === null ? !out && <span className="muted">{stockLabels.UNLIMITED}</span> : <strong>{left}</strong>}
    </Flex>
  );
}

interface Props {
  meal: MealInput;
  shown(count: Count): boolean;
  onHistory(item: Count["item"]): void;
}

function Counts({ meal, shown, onHistory }: Props) {
  const [changingId, setChangingId] = useState<string>();
  const query = useQuery(StockCountsDocument, {
    variables: { branchId: useBranch().id, meal },
    fetchPolicy: "no-cache",
    pollInterval: POLL_MILLISECONDS,
    skipPollAttempt: () => document.hidden,
  });
  const counts = query.data?.stockCounts ?? [];
  const changing = counts.find(({ item }) => item.id === changingId);

  const columns: TableColumnsType<Count> = [
    {
      title: words.name,
      render: (_, { item, meal }) => (
        <Flex gap={10} align="center">
          <Thumbnail url={item.thumbnailUrl ?? item.imageUrl} size={32} />
          <strong>{item.name}</strong>
          {!meal && <StatusTag>{t.running}</StatusTag>}
          {!item.onSale && <StatusTag tone="warning">{itemWords.stopped}</StatusTag>}
        </Flex>
      ),
    },
    {
      title: itemWords.category,
      render: (_, { item }) => query.data?.categories.find(({ id }) => id === item.categoryId)?.name,
    },
    { title: t.supplied, align: "right", render: (_, { supplied }) => supplied ?? "–" },
    { title: t.sold, align: "right", dataIndex: "sold" },
    { title: t.held, align: "right", dataIndex: "held" },
    {
      title: t.left,
      align: "right",
      render: (_, count) => <Left count={count} lowAt={query.data?.branch?.lowStockAt ?? 0} />,
    },
    { title: t.marked, align: "center", render: (_, count) => <SoldOutSwitch count={count} meal={meal} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, { item }) => (
        <Flex justify="end">
          <RowButton onClick={() => setChangingId(item.id)}>{t.change}</RowButton>
          <RowButton onClick={() => onHistory(item)}>{t.history}</RowButton>
        </Flex>
      ),
    },
  ];

  return (
    <Loaded query={query}>
      {() => (
        <>
          <DataTable
            rows={counts.filter(shown)}
            columns={columns}
            empty={t.empty}
            pagination={{ pageSize: 50, showSizeChanger: false, hideOnSinglePage: true }}
          />
          {changing && <StockDialog count={changing} meal={meal} onClose={() => setChangingId(undefined)} />}
        </>
      )}
    </Loaded>
  );
}

export default function StockPage() {
  const { query, meal, picker } = useChosenMeal();
  const [text, setText] = useState("");
  const [limitedOnly, setLimitedOnly] = useState(false);
  const [history, setHistory] = useState<{ item?: Count["item"] }>();
  const shown = ({ item, left, markedSoldOut }: Count) =>
    item.name.toLowerCase().includes(text.toLowerCase()) && (!limitedOnly || left !== null || markedSoldOut);
  return (
    <Page
      title={itemWords.stock}
      intro={t.intro}
      actions={
        <Button icon={<HistoryOutlined aria-hidden />} onClick={() => setHistory({})}>
          {t.history}
        </Button>
      }
      filters={
        <>
          {picker}
          <SearchBox placeholder={words.name} onSearch={setText} />
          <Checkbox checked={limitedOnly} onChange={({ target }) => setLimitedOnly(target.checked)}>
            {t.limitedOnly}
          </Checkbox>
        </>
      }
    >
      <Loaded query={query}>
        {() => meal && <Counts meal={meal} shown={shown} onHistory={(item) => setHistory({ item })} />}
      </Loaded>
      {history && meal && <StockHistory {...history} meal={meal} onClose={() => setHistory(undefined)} />}
    </Page>
  );
}
