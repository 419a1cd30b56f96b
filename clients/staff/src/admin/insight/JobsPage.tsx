import { useQuery } from "@apollo/client/react";
import type { JobKind } from "../../schema.graphql";
import { labels, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { ActionButton, send } from "../kit/actions";
import { Page } from "../kit/Page";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { useBranch } from "../shell/scope";
import { JobRetryDocument, ParkedJobsDocument } from "./jobs.graphql";

const t = texts({
  title: ["Parked jobs", "挂起的任务"],
  intro: [
    "Background work that kept failing, and now waits for you. Put the cause right, then try it again.",
    "多次失败后暂停的后台任务。请先排除原因，再重试。",
  ],
  empty: ["Nothing is parked.", "没有挂起的任务。"],
  job: ["Job", "任务"],
  since: ["Asked for", "创建时间"],
  attempts: ["Attempts", "尝试次数"],
  problem: ["Last problem", "最近的错误"],
  inLog: ["A fault of the server's. Its log has the details.", "服务器内部错误，详见服务器日志。"],
  started: ["Started again", "已重新开始"],
});

const kinds = labels<JobKind>({
  CLOSE_PAYMENT: ["Close an abandoned payment", "关闭已放弃的支付"],
  SEND_REFUND: ["Send a refund", "发起退款"],
  COMPLETE_DELIVERIES: ["Complete the day's deliveries", "自动完成配送"],
  WATCH_PAYMENT: ["Follow an open payment", "查询支付结果"],
  CHECK_REFUND: ["Check on a refund", "查询退款结果"],
  RENEW_SUBSIDIES: ["Renew subsidies", "定期发放补贴"],
  GRANT_SUBSIDIES: ["Grant subsidies", "发放补贴"],
  PLAN_MEALS: ["Plan meals", "自动排餐"],
  RUN_SUBSCRIPTIONS: ["Order subscribed meals", "为订餐计划下单"],
  FLAG_ALLERGENS: ["Flag changed allergens", "标记过敏原变更"],
  CLOSE_DAYS: ["Close the day", "日结"],
  PUSH_READY: ["Tell a diner in WeChat", "发送微信取餐通知"],
});

export default function JobsPage() {
  const { dateTime } = useFormat();
  const paging = usePaging();
  const query = useQuery(ParkedJobsDocument, { variables: { branchId: useBranch().id, ...paging.variables } });
  return (
    <Page title={t.title} intro={t.intro}>
      <PagedTable
        query={query}
        paging={paging}
        connection={({ parkedJobs }) => parkedJobs}
        empty={t.empty}
        columns={[
          {
            title: t.job,
            render: (_, { kind, subjectId }) => (
              <>
                <strong>{kinds[kind]}</strong>
                <div className="muted">{subjectId}</div>
              </>
            ),
          },
          { title: t.since, render: (_, { createdAt }) => dateTime(createdAt) },
          { title: t.attempts, align: "right", dataIndex: "attempts" },
          { title: t.problem, render: (_, { lastError }) => lastError ?? <span className="muted">{t.inLog}</span> },
          {
            title: words.actions,
            align: "right",
            render: (_, { id }) => (
              <ActionButton size="small" done={t.started} action={() => send(JobRetryDocument, { id })}>
                {words.retry}
              </ActionButton>
            ),
          },
        ]}
      />
    </Page>
  );
}
