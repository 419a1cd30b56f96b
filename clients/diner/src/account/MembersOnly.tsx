import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { go } from "@/shell/navigation";
import { Button } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import type { IconName } from "@/ui/Icon";
import { Empty } from "@/ui/layout";
import { type Member, useAccount } from "./useAccount";

interface Props {
  icon: IconName;
  title: string;
  /** What a member would get here. */
  detail: string;
  children(member: Member): ReactNode;
}

export function MembersOnly({ children, ...invitation }: Props): ReactNode {
  const account = useAccount();
  if (!account.data) return <Waiting on={account} />;
  if (account.member) return children(account.member);
  return (
    <Empty {...invitation}>
      <Button className="button primary" onPress={() => go("sign-in")}>
        {t("Sign in as a member", "会员登录")}
      </Button>
    </Empty>
  );
}
