import { storedStore } from "../shared/store";
import { addressed } from "../wall/address";

export const branchId = addressed("kitchen", "branch");

/** Empty for the whole kitchen. */
export const station = addressed("kitchen", "station");

export const muted = storedStore("canteen.kitchen.muted", (stored) => stored === true);

function oneOf(key: string, choices: number[], otherwise: number) {
  const store = storedStore(`canteen.kitchen.${key}`, (stored) => choices.find((one) => one === stored) ?? otherwise);
  return { ...store, choices };
}

/** How long an order with no time of its own may take. */
export const targetMinutes = oneOf("target", [5, 10, 15, 20, 30, 45], 15);

export const textPercent = oneOf("text", [85, 100, 125, 150, 200], 100);
