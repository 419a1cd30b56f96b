import { useQuery } from "@apollo/client/react";
import { Checkbox, Drawer, Flex } from "antd";
import { useState } from "react";
import type { MealInput, StockChangeKind } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { mealName } from "../planning/meals";
import { useBranch } from "../shell/scope";
import { stockLabels } from "./itemTexts";
import { StockHistoryDocument } from "./stock.graphql";

const t = texts({
  title: ["Stock history", "库存记录"],
  only: [(meal: string) => `Only ${meal}`, (meal: string) => `仅看 ${meal}`],
  when: ["When and who", "时间与操作人"],
  change: ["Change", "操作"],
  left: ["Left", "剩余"],
  empty: ["Staff have changed no count. Sales are not listed here.", "暂无手动调整记录，销售不在此列出。"],
});

const kinds = labels<StockChangeKind>({
  ADDED: ["Adjusted", "增减份数"],
  SET: ["Counted", "设定剩余"],
  MARKED_SOLD_OUT: ["Marked sold out", "标记售罄"],
  UNMARKED: ["Back on sale", "取消售罄"],
});

interface Props {
  item?: { id: string; name: string };
  meal: MealInput;
  onClose(): void;
}

function TwoLines({ first, second }: { first: string; second: string | null }) {
  return (
    <>
      {first}
      <div className="item-detail">{second}</div>
    </>
  );
}

export function StockHistory({ item, meal, onClose }: Props) {
  const { dateTime } = useFormat();
  const [onlyMeal, setOnlyMeal] = useState(false);
  const paging = usePaging(onlyMeal);
  const query = useQuery(StockHistoryDocument, {
    variables: { branchId: useBranch().id, itemId: item?.id, meal: onlyMeal ? meal : null, ...paging.variables },
  });
  return (
    <Drawer open title={item ? `${t.title} · ${item.name}` : t.title} size={800} onClose={onClose}>
      <Flex vertical gap={12}>
        <Checkbox checked={onlyMeal} onChange={({ target }) => setOnlyMeal(target.checked)}>
          {t.only(mealName(meal))}
        </Checkbox>
        <PagedTable
          query={query}
          paging={paging}
          connection={(data) => data.stockHistory}
          empty={t.empty}
          columns={[
            { title: t.when, render: (_, { at, by }) => <TwoLines first={dateTime(at)} second={by} /> },
            {
              title: words.name,
              render: (_, { itemName, meal }) => (
                <TwoLines first={itemName} second={meal ? mealName(meal) : stockLabels.RUNNING} />
              ),
            },
            { title: t.change, render: (_, { kind, reason }) => <TwoLines first={kinds[kind]} second={reason} /> },
            {
              title: t.left,
              align: "right",
              render: (_, { leftBefore, leftAfter }) =>
                [leftBefore, leftAfter].map((left) => left ?? stockLabels.UNLIMITED).join(" → "),
            },
          ]}
        />
      </Flex>
    </Drawer>
  );
}
