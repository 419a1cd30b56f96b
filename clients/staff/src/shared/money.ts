import { language } from "./i18n";

// ISO 4217, as the server counts. `Intl` rounds some currencies, such as IDR, to fewer places than they have.
const NO_DECIMALS = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" ");
const THREE_DECIMALS = "BHD IQD JOD KWD LYD OMR TND".split(" ");

export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.includes(currency)) return 0;
  return THREE_DECIMALS.includes(currency) ? 3 : 2;
}

const formats = new Map<string, Intl.NumberFormat>();

function formatOf(currency: string): Intl.NumberFormat {
  const places = decimalsOf(currency);
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat(language, {
      style: "currency",
      currency,
      currencyDisplay: "narrowSymbol",
      minimumFractionDigits: places,
      maximumFractionDigits: places,
    });
  formats.set(currency, format);
  return format;
}

/** For showing and charting only: sums stay in minor units. */
export function majorUnits(minor: number, currency: string): number {
  return minor / 10 ** decimalsOf(currency);
}

export function formatMoney(minor: number, currency: string): string {
  return formatOf(currency).format(majorUnits(minor, currency));
}

export function currencySymbol(currency: string): string {
  return (
    formatOf(currency)
      .formatToParts(0)
      .find(({ type }) => type === "currency")?.value ?? currency
  );
}

/** The amount as someone would type it: "12.50". */
export function plainMoney(minor: number, currency: string): string {
  return majorUnits(minor, currency).toFixed(decimalsOf(currency));
}

/** Minor units, or undefined if the text is not exactly an amount. Nothing is rounded, and "1,250" is not guessed at. */
export function parseMoney(text: string, currency: string): number | undefined {
  const typed = text.normalize("NFKC").replace("。", ".").trim();
  const [, sign = "", whole = "", fraction = ""] = /^(-?)(\d*)(?:\.(\d*))?$/.exec(typed) ?? [];
  const places = decimalsOf(currency);
  if (!(whole || fraction) || /[1-9]/.test(fraction.slice(places))) return undefined;
  const minor = Number(`${sign}0${whole}${fraction.slice(0, places).padEnd(places, "0")}`);
  return Number.isSafeInteger(minor) ? minor : undefined;
}
