import { useQuery } from "@apollo/client/react";
import { AutoComplete, Form, Input, Select } from "antd";
import type { PrinterInput } from "../../../schema.graphql";
import { language, optionsOf } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { FormDialog } from "../../kit/FormDialog";
import { useBranch } from "../../shell/scope";
import {
  PrinterCreateDocument,
  type PrinterRowFragment,
  PrinterStationsDocument,
  PrinterUpdateDocument,
} from "./printers.graphql";
import { papers, t, ticketLanguages } from "./printerTexts";

export function PrinterDialog({ printer, onClose }: { printer?: PrinterRowFragment; onClose(): void }) {
  const branchId = useBranch().id;
  const categories = useQuery(PrinterStationsDocument, { variables: { branchId } }).data?.categories ?? [];
  const stations = [...new Set(categories.flatMap(({ station }) => station ?? []))];

  function submit(values: PrinterInput) {
    const input = { ...values, station: values.station || null };
    return printer
      ? send(PrinterUpdateDocument, { id: printer.id, input })
      : send(PrinterCreateDocument, { branchId, input });
  }

  return (
    <FormDialog<PrinterInput>
      title={printer ? t.edit : t.add}
      initialValues={printer ?? { paper: "MM_80", language: language === "en" ? "ENGLISH" : "CHINESE", enabled: true }}
      submit={submit}
      onClose={onClose}
    >
      <Form.Item name="name" label={words.name} rules={[required]}>
        <Input />
      </Form.Item>
      <Form.Item name="address" label={t.address} extra={t.addressHint} rules={[required]}>
        <Input placeholder="192.168.1.50" />
      </Form.Item>
      <Form.Item name="station" label={t.station} extra={t.stationHint}>
        <AutoComplete allowClear placeholder={t.everyStation} options={stations.map((value) => ({ value }))} />
      </Form.Item>
      <FieldRow>
        <Form.Item name="paper" label={t.paper}>
          <Select options={optionsOf(papers)} />
        </Form.Item>
        <Form.Item name="language" label={t.language}>
          <Select options={optionsOf(ticketLanguages)} />
        </Form.Item>
      </FieldRow>
      <CheckItem name="enabled" label={t.enabled} />
    </FormDialog>
  );
}
