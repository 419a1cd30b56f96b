import { Checkbox, Form, InputNumber, Radio } from "antd";
import type { BranchPatch, TableMode } from "../../../schema.graphql";
import { labels, optionsOf, texts } from "../../../shared/i18n";
import { fulfilmentLabels } from "../../../shared/labels";
import { ApiForm, required } from "../../kit/ApiForm";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { atLeastOne, type Section, save } from "./section";

const t = texts({
  ways: ["Ways to eat", "就餐方式"],
  membersOnly: ["Members only", "仅限会员点餐"],
  membersOnlyHint: ["The counter still serves anyone.", "柜台点单不受此限制。"],
  autoConfirm: ["Confirm orders automatically", "自动接单"],
  autoConfirmHint: ["They go straight to Preparing when they reach the kitchen.", "订单到达后厨后直接进入“制作中”。"],
  daysAhead: ["Days that diners can order ahead", "可提前预订天数"],
  daysAheadHint: ["0 is today only.", "0 表示只能订当天。"],
  slotLead: ["Minutes before a pickup slot that booking stops", "取餐时段开始前几分钟停止预约"],
  untilItEnds: ["Open until the slot ends", "可约至时段结束"],
  packaging: ["Packaging fee for each portion", "每份打包费"],
  packagingHint: ["Not charged for dining in.", "堂食不收取。"],
  lowStock: ["Warn when portions fall to", "低库存提醒份数"],
  tables: ["Tables", "桌台模式"],
});

const tableModes = labels<TableMode>({
  UNTRACKED: ["A table's QR code only says where to bring the order", "桌码仅用于标明送餐位置"],
  STAFF_OPENS: ["Staff open a table, and give the party its code", "由服务员开台，并告知顾客本桌口令"],
  SCAN_OPENS: ["The first diner to scan a free table opens it", "顾客扫描空桌的桌码即可开台"],
});

export function Ordering({ branch }: Section) {
  return (
    <ApiForm<BranchPatch> initialValues={branch} submit={(values) => save(branch, values)} requiredMark={false}>
      <Form.Item name="fulfilments" label={t.ways} rules={[atLeastOne]}>
        <Checkbox.Group aria-label={t.ways} options={optionsOf(fulfilmentLabels)} />
      </Form.Item>
      <CheckItem name="membersOnly" label={t.membersOnly} hint={t.membersOnlyHint} />
      <CheckItem name="autoConfirm" label={t.autoConfirm} hint={t.autoConfirmHint} />
      <FieldRow least={300}>
        <Form.Item name="daysAhead" label={t.daysAhead} extra={t.daysAheadHint} rules={[required]}>
          <InputNumber precision={0} />
        </Form.Item>
        <Form.Item name="slotLeadMinutes" label={t.slotLead}>
          <InputNumber precision={0} placeholder={t.untilItEnds} />
        </Form.Item>
        <Form.Item name="packagingFee" label={t.packaging} extra={t.packagingHint} rules={[required, validMoney]}>
          <MoneyInput />
        </Form.Item>
        <Form.Item name="lowStockAt" label={t.lowStock} rules={[required]}>
          <InputNumber precision={0} />
        </Form.Item>
      </FieldRow>
      <Form.Item name="tableMode" label={t.tables}>
        <Radio.Group aria-label={t.tables} vertical options={optionsOf(tableModes)} />
      </Form.Item>
    </ApiForm>
  );
}
