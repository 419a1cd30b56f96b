import type { Allergen, EntryFragment, QuoteLineFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { allergenNames } from "@/lib/words";

type Warning = QuoteLineFragment["allergenWarning"];

/** For an item that has no quote, and so without its options. */
export function warningFor(
  { allergens, allergensDeclared }: Pick<EntryFragment["item"], "allergens" | "allergensDeclared">,
  avoided: Allergen[],
): Warning {
  const contains = allergens.filter((allergen) => avoided.includes(allergen));
  const undeclared = avoided.length > 0 && !allergensDeclared;
  return contains.length > 0 || undeclared ? { contains, undeclared } : null;
}

export function allergenWarning({ contains }: NonNullable<Warning>): string {
  const names = allergenNames(contains);
  return names ? t(`Contains ${names.toLowerCase()}`, `含${names}`) : t("Allergens not declared", "过敏原未标注");
}
