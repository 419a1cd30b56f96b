import { useQuery } from "@apollo/client/react";
import { Alert, Flex, Form, Input, Segmented, type TableColumnsType } from "antd";
import { useState } from "react";
import type { MenuVersionStatus } from "../../schema.graphql";
import { listOf, optionsOf } from "../../shared/i18n";
import { mealPeriodLabels, weekdayLabels } from "../../shared/labels";
import type { Payload } from "../../shared/mutate";
import { formatDate } from "../../shared/time";
import { words } from "../../shared/words";
import { useCatalog } from "../catalog/wholeCatalog";
import { required } from "../kit/ApiForm";
import { ActionButton, send } from "../kit/actions";
import { AddButton, RowButton } from "../kit/buttons";
import { FormDialog } from "../kit/FormDialog";
import { Page } from "../kit/Page";
import { StatusTag, type Tone } from "../kit/StatusTag";
import { Failure } from "../kit/states";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { useBranch } from "../shell/scope";
import { useMeals } from "./meals";
import { VersionDialog } from "./VersionDialog";
import { VersionPreview } from "./VersionPreview";
import {
  MenuVersionCopyDocument,
  MenuVersionDeleteDocument,
  MenuVersionPublishDocument,
  MenuVersionsDocument,
  MenuVersionWithdrawDocument,
  type VersionRowFragment as Version,
} from "./versions.graphql";
import { statusLabels, t } from "./versionTexts";

const tones: Record<MenuVersionStatus, Tone> = { DRAFT: "warning", PUBLISHED: "processing", WITHDRAWN: "default" };

type Dialog = { kind: "edit"; version?: Version } | { kind: "preview" | "copy"; version: Version };

function dates({ firstDay, lastDay }: Version): string {
  if (firstDay && lastDay) return `${formatDate(firstDay)} – ${formatDate(lastDay)}`;
  if (firstDay) return t.from(formatDate(firstDay));
  return lastDay ? t.until(formatDate(lastDay)) : t.always;
}

function Actions({ version, open }: { version: Version; open(dialog: Dialog): void }) {
  const { id, name, status } = version;
  const opener = (kind: Dialog["kind"], label: string) => (
    <RowButton onClick={() => open({ kind, version })}>{label}</RowButton>
  );
  const action = (label: string, confirm: string, action: () => Promise<Payload>, danger?: boolean) => (
    <ActionButton type="link" size="small" confirm={confirm} action={action} danger={danger}>
      {label}
    </ActionButton>
  );
  return (
    <Flex justify="end">
      {opener("preview", t.preview)}
      {status === "DRAFT" && opener("edit", words.edit)}
      {opener("copy", t.copy)}
      {status === "PUBLISHED" ? (
        action(t.withdraw, t.askWithdraw(name), () => send(MenuVersionWithdrawDocument, { id }))
      ) : (
        <>
          {action(t.publish, t.askPublish(name), () => send(MenuVersionPublishDocument, { id }))}
          {action(words.delete, t.askDelete(name), () => send(MenuVersionDeleteDocument, { id }), true)}
        </>
      )}
    </Flex>
  );
}

export default function VersionsPage() {
  const { id: branchId } = useBranch();
  const { dateTime } = useFormat();
  const [status, setStatus] = useState<MenuVersionStatus | "">("");
  const [dialog, setDialog] = useState<Dialog>();
  const close = () => setDialog(undefined);
  const planning = useMeals().query.data?.branch?.mealPlanning;
  const catalog = useCatalog();
  const paging = usePaging(status);
  const query = useQuery(MenuVersionsDocument, {
    variables: { branchId, status: status || null, ...paging.variables },
    fetchPolicy: "no-cache",
  });

  const columns: TableColumnsType<Version> = [
    {
      title: words.name,
      render: (_, { name, status, publishedAt }) => (
        <>
          <strong>{name}</strong>
          {status === "PUBLISHED" && publishedAt && (
            <div className="item-detail">{t.published(dateTime(publishedAt))}</div>
          )}
        </>
      ),
    },
    {
      title: words.status,
      render: (_, { id, status }) =>
        id === query.data?.menu?.versionId ? (
          <StatusTag tone="success">{t.inForce}</StatusTag>
        ) : (
          <StatusTag tone={tones[status]}>{statusLabels[status]}</StatusTag>
        ),
    },
    { title: t.dates, render: (_, version) => dates(version) },
    {
      title: t.weekdays,
      render: (_, { weekdays }) => listOf(weekdays?.map((day) => weekdayLabels[day]) ?? [t.everyDay]),
    },
    {
      title: t.periods,
      render: (_, { periods }) => listOf(periods?.map((each) => mealPeriodLabels[each]) ?? [t.everyMeal]),
    },
    { title: t.items, align: "right", minWidth: 64, render: (_, { entries }) => entries.length },
    { title: words.actions, align: "right", render: (_, version) => <Actions version={version} open={setDialog} /> },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={<AddButton onClick={() => setDialog({ kind: "edit" })}>{t.add}</AddButton>}
      filters={
        <Segmented<MenuVersionStatus | "">
          aria-label={words.status}
          value={status}
          options={[{ value: "", label: words.all }, ...optionsOf(statusLabels)]}
          onChange={setStatus}
        />
      }
    >
      {planning && planning !== "OFF" && <Alert type="warning" showIcon title={t.planned} />}
      {catalog.error !== undefined && <Failure error={catalog.error} retry={catalog.refetch} />}
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.menuVersions}
        columns={columns}
        empty={t.empty}
      />
      {dialog?.kind === "edit" && catalog.data && (
        <VersionDialog version={dialog.version} catalog={catalog.data} onClose={close} />
      )}
      {dialog?.kind === "preview" && <VersionPreview version={dialog.version} onClose={close} />}
      {dialog?.kind === "copy" && (
        <FormDialog<{ name: string }>
          title={t.copyTitle}
          submitText={t.copy}
          initialValues={{ name: t.copyName(dialog.version.name) }}
          submit={({ name }) => send(MenuVersionCopyDocument, { id: dialog.version.id, name })}
          onClose={close}
        >
          <Form.Item name="name" label={words.name} rules={[required]}>
            <Input />
          </Form.Item>
        </FormDialog>
      )}
    </Page>
  );
}
