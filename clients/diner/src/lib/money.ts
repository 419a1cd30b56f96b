// By hand, because a mini-program on Android has no Intl.
const NO_DECIMALS = /BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|UYI|VND|VUV|XAF|XOF|XPF/;
const THREE_DECIMALS = /BHD|IQD|JOD|KWD|LYD|OMR|TND/;
const SYMBOLS: Partial<Record<string, string>> = {
  CNY: "¥",
  JPY: "¥",
  USD: "$",
  EUR: "€",
  GBP: "£",
  HKD: "HK$",
  SGD: "S$",
};

const decimals = (currency: string): number => (NO_DECIMALS.test(currency) ? 0 : THREE_DECIMALS.test(currency) ? 3 : 2);

export const grouped = (whole: number | string): string => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

/** As it would be typed: no symbol, and no decimals if they are all zero. */
export function plainAmount(minor: number, currency: string): string {
  return (minor / 10 ** decimals(currency)).toFixed(decimals(currency)).replace(/\.0+$/, "");
}

export function formatMoney(minor: number, currency: string): string {
  const amount = plainAmount(Math.abs(minor), currency).replace(/^\d+/, grouped);
  return `${minor < 0 ? "−" : ""}${SYMBOLS[currency] ?? `${currency} `}${amount}`;
}

/** Minor units, or null for anything but a plain amount of that currency. */
export function parseMoney(text: string, currency: string): number | null {
  const [, whole, fraction = ""] = /^(\d{1,9})(?:[.,。](\d*))?$/.exec(text.trim()) ?? [];
  // A comma before three digits may be a separator of thousands.
  if (whole === undefined || /,\d{3}/.test(text) || fraction.length > decimals(currency)) return null;
  return Number(whole + fraction.padEnd(decimals(currency), "0"));
}
