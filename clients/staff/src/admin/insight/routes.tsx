import { BarChartOutlined } from "@ant-design/icons";

import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Reports", "经营"],
});

export const insight: Area = {
  title: t.area,
  icon: <BarChartOutlined aria-hidden />,
  routes: [],
};
