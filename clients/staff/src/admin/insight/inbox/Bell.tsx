import { BellOutlined } from "@ant-design/icons";
import { Badge, Button, Flex, Popover } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import { texts } from "../../../shared/i18n";
import { Loaded } from "../../kit/states";
import { MarkAllRead, Messages, t, useMessages } from "./messages";

const own = texts({
  label: [(count: number) => `Inbox, ${count} unread`, (count: number) => `消息，${count} 条未读`],
  all: ["See all", "查看全部"],
});

export default function Bell() {
  const query = useMessages({ unreadOnly: false, first: 5 });
  const [open, setOpen] = useState(false);
  const unread = query.data?.inbox?.unreadCount ?? 0;
  const close = () => setOpen(false);
  const content = (
    <section aria-label={t.title} style={{ width: "min(420px, 90vw)" }}>
      <Flex justify="space-between" style={{ padding: "10px 8px 10px 16px", borderBottom: "1px solid var(--line)" }}>
        <strong>{t.title}</strong>
        <MarkAllRead type="link" unread={unread} />
      </Flex>
      <Loaded query={query}>{({ inbox }) => <Messages messages={inbox?.messages.nodes ?? []} onOpen={close} />}</Loaded>
      <Flex justify="center" style={{ padding: 10, borderTop: "1px solid var(--line)" }}>
        <Link to="/inbox" onClick={close}>
          {own.all}
        </Link>
      </Flex>
    </section>
  );
  return (
    <Popover
      trigger="click"
      placement="bottomRight"
      arrow={false}
      open={open}
      onOpenChange={setOpen}
      content={content}
      styles={{ container: { padding: 0 } }}
      getPopupContainer={(trigger) => trigger.parentElement ?? document.body}
      destroyOnHidden
    >
      <Button
        type="text"
        aria-label={own.label(unread)}
        aria-expanded={open}
        icon={
          <Badge count={unread} size="small">
            <BellOutlined aria-hidden style={{ fontSize: 17 }} />
          </Badge>
        }
      />
    </Popover>
  );
}
