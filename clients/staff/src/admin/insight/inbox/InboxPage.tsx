import { Checkbox } from "antd";
import { useState } from "react";
import { texts } from "../../../shared/i18n";
import { Page } from "../../kit/Page";
import { Loaded } from "../../kit/states";
import { Pager, usePaging } from "../../kit/tables";
import { MarkAllRead, Messages, t, useMessages } from "./messages";

const own = texts({
  intro: [
    "What needs your attention: low stock, stuck refunds, parked jobs and failing printers, as far as your role covers them.",
    "需要您关注的事项：库存不足、退款受阻、任务挂起和打印机故障（视您的权限而定）。",
  ],
  unreadOnly: ["Unread only", "仅看未读"],
});

export default function InboxPage() {
  const [unreadOnly, setUnreadOnly] = useState(false);
  const paging = usePaging(unreadOnly);
  const query = useMessages({ unreadOnly, ...paging.variables });
  const inbox = query.data?.inbox;
  return (
    <Page
      title={t.title}
      intro={own.intro}
      actions={<MarkAllRead unread={inbox?.unreadCount} />}
      filters={
        <Checkbox checked={unreadOnly} onChange={({ target }) => setUnreadOnly(target.checked)}>
          {own.unreadOnly}
        </Checkbox>
      }
    >
      <Loaded query={query}>
        {() => (
          <div className="panel">
            <Messages messages={inbox?.messages.nodes ?? []} />
          </div>
        )}
      </Loaded>
      <Pager paging={paging} page={inbox?.messages} />
    </Page>
  );
}
