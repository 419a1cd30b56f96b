import { useQuery, useSubscription } from "@apollo/client/react";
import { Link } from "react-router";
import type { MessageKind } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { formatDateTime } from "../../../shared/time";
import { ActionButton, send, useAction } from "../../kit/actions";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import { place, useScope } from "../../shell/scope";
import {
  InboxChangedDocument,
  InboxMarkReadDocument,
  type InboxMessageFragment,
  InboxMessagesDocument,
  type InboxMessagesQueryVariables,
} from "./inbox.graphql";
import "../insight.css";

export const t = texts({
  title: ["Inbox", "消息"],
  empty: ["No messages", "暂无消息"],
  read: ["Mark as read", "标为已读"],
  allRead: ["Mark all as read", "全部标为已读"],
});

/** Where each can be put right. The other kinds go to diners. */
const pages: Partial<Record<MessageKind, string>> = {
  REFUND_STUCK: "/refunds",
  STOCK_LOW: "/stock",
  JOB_PARKED: "/jobs",
  PRINTER_FAILING: "/printers",
};

export function useMessages(variables: InboxMessagesQueryVariables) {
  const query = useQuery(InboxMessagesDocument, {
    variables,
    fetchPolicy: "no-cache",
    context: { queryDeduplication: false },
  });
  useSubscription(InboxChangedDocument, {
    fetchPolicy: "no-cache",
    ignoreResults: true,
    onData: () => void query.refetch().catch(() => undefined),
  });
  return query;
}

export function MarkAllRead({ unread, type }: { unread: number | undefined; type?: "link" }) {
  return (
    <ActionButton type={type} size={type && "small"} disabled={!unread} action={() => send(InboxMarkReadDocument, {})}>
      {t.allRead}
    </ActionButton>
  );
}

function Message({ message, onOpen }: { message: InboxMessageFragment; onOpen?(): void }) {
  const { id, kind, text, at, isRead, branchId } = message;
  const { timeZone } = useFormat();
  const branch = useScope().branches.find((each) => each.id === branchId);
  const { run } = useAction();
  const markRead = () => send(InboxMarkReadDocument, { ids: [id] });
  const page = branch && pages[kind];
  function open(): void {
    place.set(branchId);
    if (!isRead) void run(markRead);
    onOpen?.();
  }
  return (
    <li className={isRead ? undefined : "unread"}>
      <div style={{ flex: 1 }}>
        {page ? (
          <Link to={page} onClick={open}>
            {text}
          </Link>
        ) : (
          text
        )}
        <div className="muted">
          {formatDateTime(at, branch?.timeZone ?? timeZone)}
          {branch && ` · ${branch.name}`}
        </div>
      </div>
      {!isRead && (
        <ActionButton type="text" size="small" action={markRead}>
          {t.read}
        </ActionButton>
      )}
    </li>
  );
}

export function Messages({ messages, onOpen }: { messages: readonly InboxMessageFragment[]; onOpen?(): void }) {
  if (messages.length === 0) return <Nothing text={t.empty} />;
  return (
    <ul className="messages">
      {messages.map((message) => (
        <Message key={message.id} message={message} onOpen={onOpen} />
      ))}
    </ul>
  );
}
