import { texts } from "../../../shared/i18n";
import { formatDay } from "../../../shared/time";
import { useCoverage } from "../../insight/reports/filters";
import { Page } from "../../kit/Page";
import { Nothing } from "../../kit/states";
import { useBranch, useScope } from "../../shell/scope";
import { Checklist } from "./Checklist";
import { Chores } from "./Chores";
import { Today } from "./Today";
import "../trade.css";

const t = texts({
  title: ["Workbench", "工作台"],
  intro: [(day: string) => `${day}, as it happens.`, (day: string) => `${day}，实时更新。`],
  welcome: ["Welcome. A few steps, and you are open.", "欢迎使用。只需几步即可开始营业。"],
  noBranch: ["There is no branch yet.", "还没有门店。"],
});

function BranchWorkbench() {
  const { coverage, control } = useCoverage();
  return (
    <Page title={t.title} intro={t.intro(formatDay(useBranch().today))} actions={control}>
      {useScope().viewer.isManager && <Checklist />}
      <Chores />
      <Today coverage={coverage} />
    </Page>
  );
}

export default function WorkbenchPage() {
  const { branch, viewer } = useScope();
  if (branch) return <BranchWorkbench />;
  return (
    <Page title={t.title} intro={viewer.isManager && t.welcome}>
      {viewer.isManager ? <Checklist /> : <Nothing text={t.noBranch} />}
    </Page>
  );
}
