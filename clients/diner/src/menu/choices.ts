import type { ItemQuery, OptionGroupFragment, OrderLineInput, PartFragment } from "@/generated/types";
import { toggled } from "@/lib/lists";

export interface PartChoice {
  partId: string;
  dishId: string;
  optionIds: string[];
}

/** All that has been chosen for one line: a dish has options, and a set meal has parts. */
export interface Chosen {
  optionIds: string[];
  parts: PartChoice[];
}

/** The first options of each group that needs some, so that a diner in a hurry can add the dish as it is. */
const usualOptions = (groups: OptionGroupFragment[]): string[] =>
  groups.flatMap(({ options, minChoices }) => options.slice(0, minChoices).map(({ id }) => id));

export function groupsOfPart(part: PartFragment, dishId: string): OptionGroupFragment[] {
  return part.choices.find(({ dish }) => dish.id === dishId)?.dish.optionGroups ?? [];
}

export function partWith(part: PartFragment, dishId: string): PartChoice {
  return { partId: part.id, dishId, optionIds: usualOptions(groupsOfPart(part, dishId)) };
}

const stillOffered = (ids: readonly string[] | null | undefined, groups: OptionGroupFragment[]): string[] =>
  (ids ?? []).filter((id) => groups.some(({ options }) => options.some((option) => option.id === id)));

/** What the sheet opens with: the line that is being changed, as far as it is still offered, or else the usual. */
export function firstChoices({ dish, setmeal }: ItemQuery, unavailable: string[], line?: OrderLineInput): Chosen {
  const groups = dish?.optionGroups ?? [];
  const parts = (setmeal?.parts ?? []).map((part) => {
    const earlier = line?.parts?.find(({ partId }) => partId === part.id);
    const offered = part.choices.map((choice) => choice.dish.id).filter((id) => !unavailable.includes(id));
    const dishId = [earlier?.dishId, part.dish.id, ...offered].find((id) => id && offered.includes(id)) ?? part.dish.id;
    return earlier?.dishId === dishId
      ? { partId: part.id, dishId, optionIds: stillOffered(earlier.optionIds, groupsOfPart(part, dishId)) }
      : partWith(part, dishId);
  });
  return { optionIds: line ? stillOffered(line.optionIds, groups) : usualOptions(groups), parts };
}

/** In a group that is full, the new option takes the place of the earliest. */
export function withOption(chosen: string[], group: OptionGroupFragment, id: string): string[] {
  const inGroup = chosen.filter((other) => group.options.some((option) => option.id === other));
  if (inGroup.includes(id)) return group.minChoices === 1 && group.maxChoices === 1 ? chosen : toggled(chosen, id);
  return [...chosen.filter((other) => inGroup.length < group.maxChoices || other !== inGroup[0]), id];
}
