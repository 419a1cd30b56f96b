import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType } from "antd";
import { useState } from "react";
import { words } from "../../../shared/words";
import { ActionButton, send } from "../../kit/actions";
import { AddButton, DeleteButton, RowButton } from "../../kit/buttons";
import { Page } from "../../kit/Page";
import { StatusTag } from "../../kit/StatusTag";
import { Loaded } from "../../kit/states";
import { DataTable } from "../../kit/tables";
import { useBranch } from "../../shell/scope";
import { PrinterDialog } from "./PrinterDialog";
import {
  type PrinterRowFragment as Printer,
  PrinterDeleteDocument,
  PrintersDocument,
  PrinterTestDocument,
} from "./printers.graphql";
import { papers, t, ticketLanguages } from "./printerTexts";

function Status({ printer: { enabled, problem, waiting } }: { printer: Printer }) {
  if (!enabled) return <StatusTag>{words.disabled}</StatusTag>;
  return (
    <>
      <Flex gap={6}>
        {problem ? (
          <StatusTag tone="error">{t.failing}</StatusTag>
        ) : (
          <StatusTag tone="success">{words.enabled}</StatusTag>
        )}
        {waiting > 0 && <StatusTag tone="warning">{t.waiting(waiting)}</StatusTag>}
      </Flex>
      {problem && <div className="muted">{problem}</div>}
    </>
  );
}

export default function PrintersPage() {
  // No event tells of a jam or of a ticket that has printed.
  const query = useQuery(PrintersDocument, { variables: { branchId: useBranch().id }, pollInterval: 3000 });
  const [editing, setEditing] = useState<{ printer?: Printer }>();

  const columns: TableColumnsType<Printer> = [
    { title: words.name, render: (_, { name }) => <strong>{name}</strong> },
    { title: t.address, dataIndex: "address" },
    { title: t.station, render: (_, { station }) => station ?? <span className="muted">{t.everyStation}</span> },
    { title: t.paper, render: (_, { paper, language }) => `${papers[paper]} · ${ticketLanguages[language]}` },
    { title: words.status, render: (_, printer) => <Status printer={printer} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, printer) => (
        <Flex justify="end">
          {printer.enabled && (
            <ActionButton
              type="link"
              size="small"
              done={t.tested}
              action={() => send(PrinterTestDocument, { id: printer.id })}
            >
              {t.test}
            </ActionButton>
          )}
          <RowButton onClick={() => setEditing({ printer })}>{words.edit}</RowButton>
          <DeleteButton
            confirm={t.delete(printer.name)}
            action={() => send(PrinterDeleteDocument, { id: printer.id })}
          />
        </Flex>
      ),
    },
  ];

  return (
    <Page title={t.title} intro={t.intro} actions={<AddButton onClick={() => setEditing({})}>{t.add}</AddButton>}>
      <Loaded query={query}>
        {({ printers }) => <DataTable rows={printers ?? []} columns={columns} empty={t.empty} />}
      </Loaded>
      {editing && <PrinterDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
