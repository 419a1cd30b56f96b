import { Select } from "antd";
import { useState } from "react";
import type { Level } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { useScope } from "../../shell/scope";

export const workplaceWords = texts({
  label: ["Works at", "所属"],
  platform: ["The whole platform", "整个平台"],
  across: [(name: string) => `${name}, all branches`, (name: string) => `${name}（所有门店）`],
});
const t = workplaceWords;

/** How the API names a level. With neither id it is the viewer's own. */
export interface Where {
  restaurantId?: string | null;
  branchId?: string | null;
}

export interface Workplace {
  value: string;
  label: string;
  level: Level;
  where: Where;
}

/** The levels that the viewer can staff, from their own down, within the chosen restaurant. */
export function useWorkplaces(): Workplace[] {
  const { viewer, restaurant, branches } = useScope();
  const found: Workplace[] = [];
  if (viewer.level === "PLATFORM") found.push({ value: "platform", label: t.platform, level: "PLATFORM", where: {} });
  if (restaurant && viewer.level !== "BRANCH") {
    const { id, name } = restaurant;
    found.push({ value: id, label: t.across(name), level: "RESTAURANT", where: { restaurantId: id } });
  }
  for (const { id, name } of branches.filter((branch) => branch.restaurant.id === restaurant?.id))
    found.push({ value: id, label: name, level: "BRANCH", where: { branchId: id } });
  return found;
}

/** A page's choice of level. It starts at the restaurant, where there is one. */
export function useWorkplace() {
  const all = useWorkplaces();
  const [value, setValue] = useState<string>();
  const workplace = all.find((each) => each.value === value) ?? all.find(({ level }) => level !== "PLATFORM") ?? all[0];
  const picker = all.length > 1 && (
    <Select
      aria-label={t.label}
      value={workplace?.value}
      options={all.map(({ value, label }) => ({ value, label }))}
      onChange={setValue}
      popupMatchSelectWidth={false}
      style={{ minWidth: 220 }}
    />
  );
  return { workplace, picker };
}
