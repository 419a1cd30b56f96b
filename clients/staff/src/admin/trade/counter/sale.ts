import type { Fulfilment, OrderLineInput } from "../../../schema.graphql";
import { newKey } from "../../../shared/keys";
import type { Identified } from "./badges";

export type Choice = Omit<OrderLineInput, "quantity">;

export interface SaleLine {
  /** The same for the same item with the same options. */
  key: string;
  name: string;
  choice: Choice;
  quantity: number;
}

export interface SaleDetails {
  fulfilment?: Fulfilment;
  name?: string;
  note?: string;
  phone?: string;
  address?: string;
  pickupSlotId?: string;
  tableId?: string;
  visitId?: string;
}

export interface Sale {
  /** Kept across retries, so that a lost answer cannot sell it twice. */
  idempotencyKey: string;
  lines: SaleLine[];
  details: SaleDetails;
  member?: Identified;
}

export function newSale(fulfilment?: Fulfilment): Sale {
  return { idempotencyKey: newKey(), lines: [], details: { fulfilment } };
}

export function withMore(sale: Sale, key: string, portions: number): Sale {
  const lines = sale.lines.map((line) => (line.key === key ? { ...line, quantity: line.quantity + portions } : line));
  return { ...sale, lines: lines.filter(({ quantity }) => quantity > 0) };
}

export function withItem(sale: Sale, name: string, choice: Choice, quantity: number): Sale {
  const key = JSON.stringify(choice);
  if (sale.lines.some((line) => line.key === key)) return withMore(sale, key, quantity);
  return { ...sale, lines: [...sale.lines, { key, name, choice, quantity }] };
}

export function linesOf(sale: Sale): OrderLineInput[] {
  return sale.lines.map(({ choice, quantity }) => ({ ...choice, quantity }));
}

/** "3*rice" is three portions of rice. */
export function readEntry(typed: string): { quantity: number; text: string } {
  const [, count, text] = /^([1-9]\d{0,2})\s*[*×＊]\s*(.*)$/.exec(typed.trim()) ?? [];
  return { quantity: Number(count ?? 1), text: text ?? typed.trim() };
}
