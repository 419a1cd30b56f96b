import { PrinterOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Alert, Button, Checkbox, Flex, Select } from "antd";
import { useState } from "react";
import { ask } from "../../shared/client";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { ActionButton, send } from "../kit/actions";
import { AddButton, DeleteButton, RowButton } from "../kit/buttons";
import { download } from "../kit/downloads";
import { Page } from "../kit/Page";
import { Loaded, Nothing } from "../kit/states";
import { useBranch } from "../shell/scope";
import { t as room } from "./roomTexts";
import { TableDialog } from "./TableDialog";
import {
  TableCodesDocument,
  type TableCodesQuery,
  TableDeleteDocument,
  TableQrExportDocument,
  TableTokenResetDocument,
} from "./tables.graphql";
import "./codes.css";

const t = texts({
  title: ["Tables and QR codes", "桌台与桌码"],
  intro: ["Print the sheet, cut it up, and put each code on its table.", "打印后沿虚线裁开，贴在对应的桌上。"],
  everyArea: ["Every area", "全部区域"],
  printTicked: [(n: number) => `Print the ${n} ticked`, (n: number) => `打印所选 ${n} 张`],
  tick: [(name: string) => `Print ${name}`, (name: string) => `打印 ${name}`],
  code: [(name: string) => `QR code of ${name}`, (name: string) => `${name} 的桌码`],
  scan: ["Scan to order", "扫码点餐"],
  reset: ["New code", "换码"],
  askReset: ["The printed code will stop working. Go on?", "已打印的桌码将失效，确定更换？"],
  wasReset: ["The table has a new code. Print it.", "桌码已更换，请重新打印。"],
  askDelete: [(name: string) => `Delete table ${name}?`, (name: string) => `确定删除桌台 ${name}？`],
  local: [
    (host: string) =>
      `These codes lead to ${host}, which a phone cannot reach. Have CANTEEN_PUBLIC_URL set on the server before you print.`,
    (host: string) => `桌码指向 ${host}，手机无法访问。打印前请先在服务器上设置 CANTEEN_PUBLIC_URL。`,
  ],
});

type Table = NonNullable<TableCodesQuery["tables"]>[number];

function TableActions({ table: { id, name }, onEdit }: { table: Table; onEdit(): void }) {
  const link = { type: "link", size: "small" } as const;
  return (
    <Flex className="no-print code-actions" justify="center" wrap>
      <RowButton onClick={onEdit}>{words.edit}</RowButton>
      <ActionButton
        {...link}
        action={() => download(ask(TableQrExportDocument, { id }).then((data) => data.tableQrExport))}
      >
        PNG
      </ActionButton>
      <ActionButton
        {...link}
        confirm={t.askReset}
        done={t.wasReset}
        action={() => send(TableTokenResetDocument, { id })}
      >
        {t.reset}
      </ActionButton>
      <DeleteButton confirm={t.askDelete(name)} action={() => send(TableDeleteDocument, { id })} />
    </Flex>
  );
}

export default function TableCodesPage() {
  const branch = useBranch();
  const query = useQuery(TableCodesDocument, { variables: { branchId: branch.id } });
  const [chosenArea, setArea] = useState<string>();
  const [ticked, setTicked] = useState<string[]>([]);
  const [editing, setEditing] = useState<{ table?: Table }>();
  const all = query.data?.tables ?? [];
  const areas = [...new Set(all.flatMap(({ area }) => area ?? []))];
  const area = areas.find((each) => each === chosenArea);
  const tables = all.filter((table) => !area || table.area === area);
  const toPrint = tables.filter(({ id }) => ticked.includes(id));
  const localHost = /^https?:\/\/(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])[:/]/.exec(all[0]?.link ?? "")?.[1];

  const card = (table: Table) => {
    const { id, name, area, seats, qrSvg } = table;
    const isTicked = toPrint.includes(table);
    return (
      <section
        key={id}
        aria-label={name}
        className={`panel code-card ${toPrint.length > 0 && !isTicked ? "no-print" : ""}`}
      >
        <Checkbox
          className="no-print"
          aria-label={t.tick(name)}
          checked={isTicked}
          onChange={() => setTicked(isTicked ? ticked.filter((other) => other !== id) : [...ticked, id])}
        />
        <h2>{name}</h2>
        <span className="muted no-print">{[area, seats && room.seatCount(seats)].filter(Boolean).join(" · ")}</span>
        {qrSvg && <img src={`data:image/svg+xml,${encodeURIComponent(qrSvg)}`} alt={t.code(name)} />}
        <span className="code-caption">
          <b>{t.scan}</b>
          {branch.name}
        </span>
        <TableActions table={table} onEdit={() => setEditing({ table })} />
      </section>
    );
  };

  return (
    <div className="codes-page">
      <Page
        title={t.title}
        intro={t.intro}
        actions={
          <>
            <Button icon={<PrinterOutlined aria-hidden />} disabled={tables.length === 0} onClick={() => print()}>
              {toPrint.length > 0 ? t.printTicked(toPrint.length) : words.print}
            </Button>
            <AddButton onClick={() => setEditing({})}>{room.addTables}</AddButton>
          </>
        }
        filters={
          areas.length > 0 && (
            <Select
              allowClear
              aria-label={t.everyArea}
              placeholder={t.everyArea}
              style={{ width: 200 }}
              value={area}
              options={areas.map((value) => ({ value }))}
              onChange={setArea}
            />
          )
        }
      >
        {localHost && <Alert className="no-print" type="warning" showIcon title={t.local(localHost)} />}
        <Loaded query={query}>
          {() =>
            tables.length > 0 ? (
              <div className="codes">{tables.map(card)}</div>
            ) : (
              <div className="panel">
                <Nothing text={room.noTables} />
              </div>
            )
          }
        </Loaded>
        {editing && <TableDialog {...editing} areas={areas} onClose={() => setEditing(undefined)} />}
      </Page>
    </div>
  );
}
