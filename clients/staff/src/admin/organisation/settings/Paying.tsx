import { Checkbox, Form, InputNumber } from "antd";
import type { BranchPatch } from "../../../schema.graphql";
import { optionsOf, texts } from "../../../shared/i18n";
import { fulfilmentLabels } from "../../../shared/labels";
import { ApiForm, required } from "../../kit/ApiForm";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { type Section, save } from "./section";

const t = texts({
  online: ["Diners can pay online or from a wallet", "允许在线支付和钱包支付"],
  onlineHint: [
    "WeChat Pay and cards also need the restaurant's accounts, under Payment accounts.",
    "微信支付和银行卡还需在“支付账户”中配置餐厅的账户。",
  ],
  counter: ["Diners can pay at the counter", "允许到柜台付款"],
  later: ["Cook first, pay later", "先用餐后付款"],
  laterHint: [
    "These orders reach the kitchen before they are paid, and never expire.",
    "所选类型的订单未付款即送达后厨，且不会超时取消。",
  ],
  timeout: ["Minutes to pay before an order is cancelled", "未支付订单几分钟后取消"],
  unpaid: ["Unpaid orders that one diner can hold", "每位顾客最多未支付订单数"],
});

export function Paying({ branch }: Section) {
  return (
    <ApiForm<BranchPatch> initialValues={branch} submit={(values) => save(branch, values)} requiredMark={false}>
      <CheckItem name="payOnline" label={t.online} hint={t.onlineHint} />
      <CheckItem name="payAtCounter" label={t.counter} />
      <Form.Item name="payLater" label={t.later} extra={t.laterHint}>
        <Checkbox.Group aria-label={t.later} options={optionsOf(fulfilmentLabels)} />
      </Form.Item>
      <FieldRow least={300}>
        <Form.Item
          name="paymentTimeoutSeconds"
          label={t.timeout}
          rules={[required]}
          getValueProps={(seconds: number | null) => ({ value: seconds && Math.round(seconds / 0.6) / 100 })}
          normalize={(minutes: number | null) => minutes && Math.round(minutes * 60)}
        >
          <InputNumber />
        </Form.Item>
        <Form.Item name="maxUnpaidOrders" label={t.unpaid} rules={[required]}>
          <InputNumber precision={0} />
        </Form.Item>
      </FieldRow>
    </ApiForm>
  );
}
