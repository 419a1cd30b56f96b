import type { ReactNode } from "react";
import { language, t } from "@/lib/language";
import { Button, Text } from "@/ui/elements";
import { Icon } from "@/ui/Icon";

/** It names the other language in that language, for someone who cannot read this one. */
export function LanguageSwitch(): ReactNode {
  return (
    <Button className="pill language" onPress={() => language.set(language.get() === "en" ? "zh-CN" : "en")}>
      <Icon name="globe" />
      <Text>{t("中文", "English")}</Text>
    </Button>
  );
}
