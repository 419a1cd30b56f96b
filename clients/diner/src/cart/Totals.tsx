import type { ReactNode } from "react";
import { useFormats } from "@/branches/context";
import type { QuoteFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { View } from "@/ui/elements";
import { Fact } from "@/ui/layout";

/** Of a quote or of an order. */
export function Totals({
  of,
}: {
  of: Pick<QuoteFragment, "discount" | "packagingFee" | "deliveryFee" | "total">;
}): ReactNode {
  const { money } = useFormats();
  return (
    <View className="totals">
      {of.discount > 0 && <Fact name={t("Member discount", "会员折扣")}>{money(-of.discount)}</Fact>}
      {of.packagingFee > 0 && <Fact name={t("Packaging", "打包费")}>{money(of.packagingFee)}</Fact>}
      {of.deliveryFee > 0 && <Fact name={t("Delivery", "配送费")}>{money(of.deliveryFee)}</Fact>}
      <Fact strong name={t("Total", "合计")}>
        {money(of.total)}
      </Fact>
    </View>
  );
}
