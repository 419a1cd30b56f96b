import { useQuery } from "@apollo/client/react";
import { Button, Card, Flex, Switch, Typography } from "antd";
import { useState } from "react";
import type { MerchantKind } from "../../../schema.graphql";
import { optionsOf } from "../../../shared/i18n";
import { send, useAction } from "../../kit/actions";
import { RowButton } from "../../kit/buttons";
import { Page } from "../../kit/Page";
import { StatusTag } from "../../kit/StatusTag";
import { Loaded } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import { useRestaurant } from "../../shell/scope";
import { CredentialsDialog } from "./CredentialsDialog";
import {
  type MerchantAccountFragment as Merchant,
  MerchantAccountsDocument,
  MerchantUpdateDocument,
} from "./merchants.graphql";
import { kinds, purposes, t } from "./merchantTexts";
import { ReadyMessageDialog } from "./ReadyMessageDialog";
import "../organisation.css";

function Account({ merchant }: { merchant: Merchant }) {
  const { id, kind, account, enabled, updated, readyMessage } = merchant;
  const format = useFormat();
  const { run, busy } = useAction();
  const [dialog, setDialog] = useState<"keys" | "message">();
  const close = () => setDialog(undefined);
  return (
    <Flex className="panel" align="center" gap={12} wrap style={{ padding: 12 }}>
      <Switch
        aria-label={`${t.inUse}: ${account}`}
        checked={enabled}
        loading={busy}
        onChange={(enabled) => run(() => send(MerchantUpdateDocument, { id, enabled }))}
      />
      <div style={{ flex: 1 }}>
        <strong>{account}</strong>
        {updated && (
          <div className="muted" style={{ fontSize: 12 }}>
            {t.changed(updated.by, format.dateTime(updated.at))}
          </div>
        )}
        {readyMessage && <StatusTag tone="success">{`${t.ready} · ${t.inUse}`}</StatusTag>}
      </div>
      <Flex vertical align="end">
        <RowButton onClick={() => setDialog("keys")}>{t.renew}</RowButton>
        {kind === "WECHAT_MINI_PROGRAM" && <RowButton onClick={() => setDialog("message")}>{t.ready}</RowButton>}
      </Flex>
      {dialog === "keys" && <CredentialsDialog kind={kind} merchant={merchant} replacing={false} onClose={close} />}
      {dialog === "message" && <ReadyMessageDialog merchant={merchant} onClose={close} />}
    </Flex>
  );
}

function Service({ kind, accounts, callback }: { kind: MerchantKind; accounts: Merchant[]; callback?: string | null }) {
  const [adding, setAdding] = useState(false);
  const inUse = accounts.some(({ enabled }) => enabled);
  const title = (
    <Flex gap={10} align="center">
      <h2>{kinds[kind]}</h2>
      <StatusTag tone={inUse ? "success" : "default"}>
        {inUse ? t.inUse : accounts.length > 0 ? t.off : t.unconnected}
      </StatusTag>
    </Flex>
  );
  return (
    <Card
      role="region"
      aria-label={kinds[kind]}
      title={title}
      extra={<Button onClick={() => setAdding(true)}>{accounts.length > 0 ? t.another : t.connect}</Button>}
    >
      <Flex vertical gap={12}>
        <span className="muted">{purposes[kind]}</span>
        {callback && (
          <div>
            <div>{t.callback}</div>
            <Typography.Text className="callback-url" code copyable>
              {callback}
            </Typography.Text>
          </div>
        )}
        {accounts.map((merchant) => (
          <Account key={merchant.id} merchant={merchant} />
        ))}
      </Flex>
      {adding && <CredentialsDialog kind={kind} replacing={inUse} onClose={() => setAdding(false)} />}
    </Card>
  );
}

export default function PaymentAccountsPage() {
  const query = useQuery(MerchantAccountsDocument, { variables: { restaurantId: useRestaurant().id } });
  return (
    <Page title={t.title} intro={t.intro}>
      <Loaded query={query}>
        {({ merchants, wechatPay, stripe }) => (
          <div className="merchant-cards">
            {optionsOf(kinds).map(({ value: kind }) => (
              <Service
                key={kind}
                kind={kind}
                accounts={merchants?.filter((merchant) => merchant.kind === kind) ?? []}
                callback={kind === "WECHAT_PAY" ? wechatPay : kind === "STRIPE" ? stripe : null}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
