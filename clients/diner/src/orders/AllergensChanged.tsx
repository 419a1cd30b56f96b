import type { ReactNode } from "react";
import { listed, t } from "@/lib/language";
import { Notice } from "@/ui/feedback";

export function AllergensChanged({ dishes }: { dishes: string[] }): ReactNode {
  const names = listed(dishes);
  return (
    names && (
      <Notice tone="bad">
        {t(
          `Allergens have changed since this was chosen: ${names}. Ask before you eat.`,
          `以下菜品的过敏原已有变更：${names}。食用前请向食堂确认。`,
        )}
      </Notice>
    )
  );
}
