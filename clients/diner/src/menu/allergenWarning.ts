import type { QuoteLineFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { allergenNames } from "@/lib/words";

export function allergenWarning({ contains }: NonNullable<QuoteLineFragment["allergenWarning"]>): string {
  const names = allergenNames(contains);
  return names ? t(`Contains ${names.toLowerCase()}`, `含${names}`) : t("Allergens not declared", "过敏原未标注");
}
