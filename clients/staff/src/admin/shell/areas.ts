import { catalog } from "../catalog/routes";
import { insight } from "../insight/routes";
import { members } from "../members/routes";
import { organisation } from "../organisation/routes";
import { planning } from "../planning/routes";
import { room } from "../room/routes";
import { trade } from "../trade/routes";
import type { Area, PageRoute } from "./area";

export const areas: Area[] = [trade, room, catalog, planning, members, insight, organisation];

export const routes: PageRoute[] = areas.flatMap((area) => area.routes);
