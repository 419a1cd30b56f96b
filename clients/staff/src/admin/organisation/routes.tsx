import { ApartmentOutlined } from "@ant-design/icons";

import { texts } from "../../shared/i18n";
import type { Area } from "../shell/area";

const t = texts({
  area: ["Organisation", "组织"],
});

export const organisation: Area = {
  title: t.area,
  icon: <ApartmentOutlined aria-hidden />,
  routes: [],
};
