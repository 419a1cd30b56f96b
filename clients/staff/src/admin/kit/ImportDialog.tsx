import { UploadOutlined } from "@ant-design/icons";
import { Alert, App, Button, Flex, Modal, Select, Steps, Upload } from "antd";
import { type ReactNode, useState } from "react";
import type { TextEncoding } from "../../schema.graphql";
import { labels, optionsOf, texts } from "../../shared/i18n";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { refresh } from "../shell/reach";
import { type Fault, useAction } from "./actions";
import { DataTable } from "./tables";

const t = texts({
  choose: ["Choose a file", "选择文件"],
  check: ["Check it", "检查预览"],
  checkAgain: ["Check again", "重新检查"],
  encoding: ["Text encoding", "文字编码"],
  kinds: ["Excel (.xlsx) or CSV", "支持 Excel（.xlsx）和 CSV"],
  faulty: [
    "The file cannot be imported as it is. Correct it, then choose it again.",
    "文件暂时无法导入，请修改后重新选择。",
  ],
  preview: ["This is a preview. Nothing has changed yet.", "以下为预览，尚未做任何更改。"],
  imported: ["Imported", "导入完成"],
  row: ["Row", "行"],
  column: ["Column", "列"],
  problem: ["Problem", "问题"],
});

const encodings = labels<TextEncoding>({
  UTF_8: ["UTF-8", "UTF-8"],
  GB18030: ["GBK (Chinese Excel, WPS)", "GBK（中文版 Excel、WPS）"],
});

export interface Sheet {
  file: File;
  encoding: TextEncoding;
  dryRun: boolean;
}

interface Props<Result> {
  title: string;
  /** Runs the import's mutation with `mutate`. */
  run(sheet: Sheet): Promise<Result>;
  /** What it would do or, once `imported`, did. */
  preview(payload: Result, imported: boolean): ReactNode;
  /** The values of any further inputs. If they change, the file must be checked again. */
  terms?: unknown;
  onClose(): void;
  /** Help, a template to download, or further inputs. */
  children?: ReactNode;
}

function Faults({ faults }: { faults: readonly Fault[] }) {
  if (!faults.some(({ cell }) => cell))
    return <Alert type="error" showIcon title={faults.map(({ message }) => message).join(" ")} />;
  return (
    <>
      <Alert type="error" showIcon title={t.faulty} />
      <DataTable
        rows={faults.map(({ cell, message }, id) => ({ id, ...cell, message }))}
        columns={[
          { title: t.row, dataIndex: "row" },
          { title: t.column, dataIndex: "column" },
          { title: t.problem, dataIndex: "message" },
        ]}
      />
    </>
  );
}

export function ImportDialog<Result extends Payload>({ title, run, preview, terms, onClose, children }: Props<Result>) {
  const { message } = App.useApp();
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState<TextEncoding>("UTF_8");
  const [faults, setFaults] = useState<readonly Fault[]>([]);
  const [result, setResult] = useState<{ payload: Result; imported: boolean; terms?: string }>();
  const { run: attempt, busy } = useAction(setFaults);
  const imported = result?.imported === true;
  const current = imported || result?.terms === JSON.stringify(terms) ? result : undefined;

  async function submit(sheet: Sheet): Promise<void> {
    setFile(sheet.file);
    setEncoding(sheet.encoding);
    setFaults([]);
    if (sheet.dryRun) setResult(undefined);
    const payload = await attempt(() => run(sheet));
    setResult(payload && { payload, imported: !sheet.dryRun, terms: JSON.stringify(terms) });
    if (!payload || sheet.dryRun) return;
    void message.success(t.imported);
    await refresh();
  }

  const step = imported ? 3 : current ? 2 : file ? 1 : 0;
  const steps = [t.choose, t.check, words.import].map((title) => ({ title }));
  const footer = (
    <Flex justify="end" gap={8}>
      <Button disabled={busy} onClick={onClose}>
        {imported ? words.close : words.cancel}
      </Button>
      {!imported && (
        <Button
          type="primary"
          disabled={!file}
          loading={busy}
          onClick={() => file && submit({ file, encoding, dryRun: !current })}
        >
          {file && !current ? t.checkAgain : words.import}
        </Button>
      )}
    </Flex>
  );
  return (
    <Modal
      open
      title={title}
      width={760}
      footer={footer}
      onCancel={onClose}
      closable={!busy}
      keyboard={!busy}
      mask={{ closable: false }}
    >
      <Flex vertical gap={16} style={{ paddingTop: 8 }} aria-busy={busy}>
        <Steps size="small" current={step} status={faults.length > 0 ? "error" : undefined} items={steps} />
        {!imported && children}
        {!imported && (
          <Flex align="center" gap={12} wrap>
            <Upload
              accept=".xlsx,.csv,.tsv,.txt"
              showUploadList={false}
              disabled={busy}
              beforeUpload={(file) => {
                void submit({ file, encoding, dryRun: true });
                return Upload.LIST_IGNORE;
              }}
            >
              <Button icon={<UploadOutlined aria-hidden />} disabled={busy}>
                {t.choose}
              </Button>
            </Upload>
            <span className="muted">{file?.name ?? t.kinds}</span>
            {file && !/\.xlsx$/i.test(file.name) && (
              <Select
                aria-label={t.encoding}
                value={encoding}
                options={optionsOf(encodings)}
                disabled={busy}
                popupMatchSelectWidth={false}
                onChange={(encoding) => submit({ file, encoding, dryRun: true })}
              />
            )}
          </Flex>
        )}
        {faults.length > 0 && <Faults faults={faults} />}
        {current && !imported && <Alert type="info" showIcon title={t.preview} />}
        {current && preview(current.payload, imported)}
      </Flex>
    </Modal>
  );
}
