import { useQuery } from "@apollo/client/react";
import { Tabs } from "antd";
import { useSearchParams } from "react-router";
import { texts } from "../../../shared/i18n";
import { Page } from "../../kit/Page";
import { Loaded, Nothing } from "../../kit/states";
import { useBranch } from "../../shell/scope";
import { OpenSwitch } from "../OpenSwitch";
import { Delivery } from "./Delivery";
import { General } from "./General";
import { Hours } from "./Hours";
import { Ordering } from "./Ordering";
import { Paying } from "./Paying";
import { Planning } from "./Planning";
import { BranchSettingsReadDocument } from "./settings.graphql";
import "../organisation.css";

const t = texts({
  title: ["Branch settings", "门店设置"],
  intro: ["Orders that are already placed keep their prices and deadlines.", "修改不影响已下订单的价格和时限。"],
  general: ["General", "基本信息"],
  hours: ["Hours", "营业时间"],
  ordering: ["Ordering", "点餐"],
  paying: ["Paying", "支付"],
  delivery: ["Delivery", "外送"],
  planning: ["Planning", "排餐"],
});

const SECTIONS = [
  ["general", General],
  ["hours", Hours],
  ["ordering", Ordering],
  ["paying", Paying],
  ["delivery", Delivery],
  ["planning", Planning],
] as const;

export default function SettingsPage() {
  const chosen = useBranch();
  // A form that started from a cached copy would save it over someone else's change.
  const query = useQuery(BranchSettingsReadDocument, { variables: { id: chosen.id }, fetchPolicy: "no-cache" });
  const [search, setSearch] = useSearchParams();
  const [tab] = SECTIONS.find(([key]) => key === search.get("tab")) ?? SECTIONS[0];
  return (
    <div style={{ maxWidth: 860 }}>
      <Page title={t.title} intro={t.intro} actions={<OpenSwitch branch={chosen} />}>
        <Loaded query={query}>
          {({ branch }) =>
            branch ? (
              <Tabs
                className="panel branch-settings"
                activeKey={tab}
                onChange={(tab) => setSearch({ tab }, { replace: true })}
                items={SECTIONS.map(([key, Section]) => ({
                  key,
                  label: t[key],
                  children: <Section branch={branch} />,
                }))}
              />
            ) : (
              <Nothing />
            )
          }
        </Loaded>
      </Page>
    </div>
  );
}
