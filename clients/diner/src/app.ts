import { usePageNotFound } from "@tarojs/taro";
import type { PropsWithChildren, ReactNode } from "react";
import { refreshQueries } from "./api/queries";
import { reconnect } from "./api/socket";
import { platform } from "./platform";
import { restart } from "./shell/navigation";
import "./styles/base.css";
import "./styles/icons.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/menu.css";
import "./styles/orders.css";
import "./styles/account.css";

platform.start();
platform.onResume(() => {
  reconnect();
  refreshQueries();
});

export default function App({ children }: PropsWithChildren): ReactNode {
  usePageNotFound(() => restart("menu"));
  return children;
}
