import { type PropsWithChildren, type ReactNode, useContext, useEffect } from "react";
import { PageShown } from "@/api/hooks";
import { interrupted } from "@/api/socket";
import { language, t } from "@/lib/language";
import { useStore } from "@/lib/store";
import { platform } from "@/platform";
import { IconButton } from "@/ui/controls";
import { Heading, View } from "@/ui/elements";
import { toastText } from "@/ui/toast";
import { back } from "./navigation";
import { type Tab, TabBar } from "./TabBar";

interface ScreenProps {
  title: string;
  tab?: Tab;
  /** In place of the title bar. */
  header?: ReactNode;
}

function TitleBar({ title, tab }: ScreenProps): ReactNode {
  // WeChat draws its own.
  if (platform.miniProgram) return null;
  return (
    <View className={tab ? "title-bar title-bar-large" : "title-bar"}>
      {!tab && <IconButton icon="back" label={t("Back", "返回")} onPress={back} />}
      <Heading level={1}>{title}</Heading>
    </View>
  );
}

export function Screen({ title, tab, header, children }: PropsWithChildren<ScreenProps>): ReactNode {
  const [shown, tongue, toast] = [useContext(PageShown), useStore(language), useStore(toastText)];
  useEffect(() => {
    if (shown) platform.describePage(title, tongue);
  }, [shown, title, tongue]);
  return (
    <View className="screen">
      {useStore(interrupted) && (
        <View className="offline" role="status">
          {t("Reconnecting…", "正在重新连接…")}
        </View>
      )}
      {header === undefined ? <TitleBar title={title} tab={tab} /> : header}
      <View className="screen-body" role="main">
        {children}
      </View>
      {tab && <TabBar current={tab} />}
      <View role="status">{toast && <View className="toast">{toast}</View>}</View>
    </View>
  );
}
