import { type ReactNode, useEffect, useState } from "react";
import { mutate } from "@/api/client";
import { useAction, useQuery } from "@/api/hooks";
import { present } from "@/api/http";
import { restaurant } from "@/api/session";
import { enterBranch, leaveGroupDraft, seat } from "@/branches/place";
import { TableJoinMutation, TableScanQuery } from "@/generated/operations";
import type { TableScanQuery as Data } from "@/generated/types";
import { t } from "@/lib/language";
import { tableName } from "@/lib/words";
import { LanguageSwitch } from "@/shell/LanguageSwitch";
import { restart } from "@/shell/navigation";
import { page } from "@/shell/page";
import { Screen } from "@/shell/Screen";
import { Field, Submit } from "@/ui/controls";
import { Button } from "@/ui/elements";
import { Waiting } from "@/ui/feedback";
import { Card, Empty } from "@/ui/layout";

/** The last part of a table's link, which a mini-program is given still percent-encoded. */
const tokenOf = (scanned: string): string =>
  scanned
    .split(/[?#]|%3F|%23/i)[0]
    ?.split(/\/|%2F/i)
    .pop() ?? "";

function Join({ token, scan: { branch, table } }: { token: string; scan: NonNullable<Data["tableScan"]> }): ReactNode {
  const action = useAction();
  const [code, setCode] = useState("");
  const [asking, setAsking] = useState(false);

  const join = (code: string | null) =>
    action.run(async () => {
      restaurant.set(branch.restaurant.id);
      enterBranch(branch.id);
      const joined = branch.tableMode === "UNTRACKED" ? null : await mutate(TableJoinMutation, { token, code });
      leaveGroupDraft();
      seat.set({ token, name: table.name, visitId: joined && present(joined.visit).id, scannedAt: Date.now() });
      restart("menu");
    });
  // biome-ignore lint/correctness/useExhaustiveDependencies: most tables need nothing more than the scan
  useEffect(() => join(null), []);
  const needsCode = action.failure?.code === "CODE_NEEDED";
  if (needsCode && !asking) setAsking(true);

  if (!asking && !action.failure) return <Waiting on={{ refresh() {} }} />;
  return (
    <>
      <Empty
        icon="table"
        title={tableName(table.name)}
        detail={
          asking
            ? t(
                "To join this table, ask someone at it, or the staff, for its code.",
                "加入本桌需要同桌码，请向同桌或服务员索取。",
              )
            : undefined
        }
      />
      <Card>
        {asking && (
          <Field
            kind="code"
            className="code-input"
            label={t("Table code", "同桌码")}
            maxLength={12}
            value={code}
            onChange={setCode}
            onSubmit={() => join(code)}
          />
        )}
        <Submit action={needsCode && !code ? { busy: false, failure: undefined } : action} onPress={() => join(code)}>
          {asking ? t("Join the table", "加入本桌") : t("Try again", "重试")}
        </Submit>
      </Card>
      <Button
        className="button quiet"
        onPress={() => {
          seat.set(null);
          restart("menu");
        }}
      >
        {t("Order without a table", "不入座，直接点餐")}
      </Button>
    </>
  );
}

export default page(function ScanPage({ params }) {
  // WeChat passes the text of a QR code that opened the mini-program as `q`.
  const token = tokenOf(params.token ?? params.q ?? "");
  const query = useQuery(TableScanQuery, { token }, { anonymous: true });
  const scan = query.data?.tableScan;
  return (
    <Screen title={t("Your table", "入座")} header={<LanguageSwitch />}>
      {scan === undefined && <Waiting on={query} />}
      {scan && <Join token={token} scan={scan} />}
      {scan === null && (
        <Empty
          icon="scan"
          title={t("This code is not a table's", "桌码无效")}
          detail={t("It may have been replaced. Please ask the staff.", "该桌码可能已更换，请联系服务员。")}
        >
          <Button className="button primary" onPress={() => restart("menu")}>
            {t("See the menu", "去点餐")}
          </Button>
        </Empty>
      )}
    </Screen>
  );
});
