import { PlusOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import type { MealInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import type { Catalog } from "../catalog/wholeCatalog";
import { useBranch } from "../shell/scope";
import { entryName } from "./EntryFields";
import { mealName } from "./meals";
import { MealIsServedDocument, type WeekPlanFragment } from "./plans.graphql";

const t = texts({
  plan: ["Plan", "排餐"],
  notServed: ["Not served", "不供餐"],
  automatic: ["Automatic", "自动排餐"],
  portions: [(n: number) => `${n} portions`, (n: number) => `共 ${n} 份`],
});

interface Props {
  meal: MealInput;
  plan?: WeekPlanFragment;
  catalog: Catalog;
  onOpen(): void;
}

export function PlanCell({ meal, plan, catalog, onOpen }: Props) {
  const { id: branchId, today } = useBranch();
  const past = meal.date < today;
  // Only the server knows how hours, weekdays and holidays combine.
  const { data } = useQuery(MealIsServedDocument, {
    variables: { branchId, meal },
    fetchPolicy: "no-cache",
    skip: past || plan !== undefined,
  });
  const portions = plan?.entries.reduce((sum, entry) => sum + (entry.portions ?? 0), 0) ?? 0;
  const everyCounted = plan?.entries.every((entry) => entry.portions !== null);
  const entries = plan && (
    <>
      {plan.entries.map(({ itemId, portions }) => (
        <span key={itemId} className="plan-entry">
          <span title={entryName(catalog, itemId)}>{entryName(catalog, itemId)}</span>
          <b>{portions}</b>
        </span>
      ))}
      <span className="plan-foot">
        <span>{plan.updatedBy === null && t.automatic}</span>
        {everyCounted && t.portions(portions)}
      </span>
    </>
  );
  if (past || (!plan && data?.menu === null))
    return (
      <td className="plan-shut">
        <div className="plan-cell">{entries ?? (!past && <span className="plan-blank">{t.notServed}</span>)}</div>
      </td>
    );
  return (
    <td>
      <button type="button" className="plan-cell" onClick={onOpen}>
        <span className="plan-label">{mealName(meal)}</span>
        {entries ?? (
          <span className="plan-blank">
            <PlusOutlined aria-hidden /> {t.plan}
          </span>
        )}
      </button>
    </td>
  );
}
