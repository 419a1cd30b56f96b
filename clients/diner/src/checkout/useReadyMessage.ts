import { useRef } from "react";
import { mutate } from "@/api/client";
import { useQuery } from "@/api/hooks";
import { session } from "@/api/session";
import { useBranch } from "@/branches/context";
import { ReadyMessageAgreeMutation, ReadyTemplateQuery } from "@/generated/operations";
import { platform } from "@/platform";

export interface ReadyMessage {
  /** Must be called in the tap that places the order. */
  ask(): Promise<void>;
  spendOn(orderId: string): void;
}

/** WeChat's "ready for pickup" message. One consent buys one message, and an order never waits on it. */
export function useReadyMessage(): ReadyMessage {
  const restaurantId = useBranch().restaurant.id;
  const possible = platform.allowMessage && session.get()?.way === "wechat";
  const template = useQuery(ReadyTemplateQuery, possible ? { restaurantId } : null).data?.readyMessageTemplateId;
  const allowed = useRef(false);
  return {
    async ask() {
      if (template && !allowed.current) allowed.current = !!(await platform.allowMessage?.(template));
    },
    spendOn(id) {
      if (allowed.current) mutate(ReadyMessageAgreeMutation, { id }).catch(() => {});
    },
  };
}
