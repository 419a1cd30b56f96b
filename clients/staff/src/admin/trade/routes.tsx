import { ShopOutlined } from "@ant-design/icons";

import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Service", "营业"],
});

export const trade: Area = {
  title: t.area,
  icon: <ShopOutlined aria-hidden />,
  routes: [],
};
