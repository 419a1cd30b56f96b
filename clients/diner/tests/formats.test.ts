import { expect, test } from "vitest";
import { formatMoney, parseMoney } from "../src/lib/money";

test.each([
  [1800, "CNY", "¥18"],
  [1850, "CNY", "¥18.50"],
  [-5, "USD", "−$0.05"],
  [123_456_700, "EUR", "€1,234,567"],
  [1800, "JPY", "¥1,800"],
  [1850, "KWD", "KWD 1.850"],
])("%i minor units of %s read as %s", (minor, currency, text) => {
  expect(formatMoney(minor, currency)).toBe(text);
});

test.each([
  ["19.99", "CNY", 1999],
  [" 0,5 ", "EUR", 50],
  ["500", "JPY", 500],
  ["1.5", "JPY", null],
  ["1,000", "CNY", null],
  ["1,000", "KWD", null],
  ["-3", "CNY", null],
  ["1e3", "CNY", null],
  ["", "CNY", null],
])("%j typed in %s is %j", (text, currency, minor) => {
  expect(parseMoney(text, currency)).toBe(minor);
});
