import { CalendarOutlined } from "@ant-design/icons";

import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Planning", "排餐"],
});

export const planning: Area = {
  title: t.area,
  icon: <CalendarOutlined aria-hidden />,
  routes: [],
};
