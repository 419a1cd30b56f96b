import { Alert, Flex, Form, Input, Radio, Statistic } from "antd";
import { useState } from "react";
import type { WalletImportInput } from "../../../schema.graphql";
import { optionsOf } from "../../../shared/i18n";
import { mutate } from "../../../shared/mutate";
import { DateInput } from "../../kit/dateInputs";
import { FieldRow } from "../../kit/FieldRow";
import { ImportDialog } from "../../kit/ImportDialog";
import { IgnoredColumns } from "../../kit/ImportRows";
import { useFormat } from "../../kit/useFormat";
import { useRestaurant } from "../../shell/scope";
import { funds } from "../memberTexts";
import { WalletImportDocument } from "./wallets.graphql";
import { t } from "./walletTexts";

export function WalletImport({ onClose }: { onClose(): void }) {
  const restaurantId = useRestaurant().id;
  const { money, dateTime } = useFormat();
  const [terms, setTerms] = useState<WalletImportInput>({ fund: "SUBSIDY" });
  const { fund } = terms;
  const input = { fund, label: terms.label || null, expiresOn: fund === "SUBSIDY" ? terms.expiresOn : null };
  return (
    <ImportDialog
      title={t.importTitle}
      terms={input}
      run={(sheet) => mutate(WalletImportDocument, { restaurantId, input, ...sheet })}
      preview={({ import: report }) =>
        report && (
          <>
            <IgnoredColumns names={report.ignoredColumns} />
            {report.creditedBefore && (
              <Alert type="warning" showIcon title={t.before(dateTime(report.creditedBefore))} />
            )}
            <Flex className="panel" gap={48} style={{ padding: 16 }}>
              <Statistic title={t.wallets} value={report.count} />
              <Statistic title={`${t.total} · ${funds[fund]}`} value={money(report.total)} />
            </Flex>
          </>
        )
      }
      onClose={onClose}
    >
      <span className="muted">{t.importHelp}</span>
      <Form<WalletImportInput>
        name="wallet-import"
        layout="vertical"
        initialValues={terms}
        onValuesChange={(changed) => setTerms((before) => ({ ...before, ...changed }))}
        style={{ marginBottom: -20 }}
      >
        <FieldRow>
          <Form.Item name="fund" label={t.fund}>
            <Radio.Group aria-label={t.fund} options={optionsOf(funds)} />
          </Form.Item>
          <Form.Item name="label" label={t.label}>
            <Input placeholder={t.labelExample} />
          </Form.Item>
          <Form.Item name="expiresOn" label={t.lastDay} hidden={fund === "CASH"}>
            <DateInput placeholder={t.never} />
          </Form.Item>
        </FieldRow>
      </Form>
    </ImportDialog>
  );
}
