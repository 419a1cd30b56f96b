import { useQuery, useSubscription } from "@/api/hooks";
import { refreshQueries } from "@/api/queries";
import { UnreadQuery, UnreadUpdatedSubscription } from "@/generated/operations";

export function useUnread(): number {
  return useQuery(UnreadQuery, {}).data?.inbox?.unreadCount ?? 0;
}

/** A new message means that something has happened, such as a refund, so the whole page is asked for again. */
export function useLiveUnread(): number {
  const known = useQuery(UnreadQuery, {}).data?.inbox;
  useSubscription(UnreadUpdatedSubscription, known ? {} : null, ({ inbox }) => {
    if (inbox.unreadCount !== known?.unreadCount) void refreshQueries();
  });
  return known?.unreadCount ?? 0;
}
