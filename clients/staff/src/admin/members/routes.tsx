import { TeamOutlined } from "@ant-design/icons";

import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Members", "会员"],
});

export const members: Area = {
  title: t.area,
  icon: <TeamOutlined aria-hidden />,
  routes: [],
};
