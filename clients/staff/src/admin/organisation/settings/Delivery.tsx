import { Alert, Form, InputNumber } from "antd";
import type { DeliveryRulesInput } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { ApiForm, required } from "../../kit/ApiForm";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { MoneyInput, validMoney } from "../../kit/MoneyInput";
import { type Section, save } from "./section";

const t = texts({
  off: ["This branch does not deliver. Turn delivery on under Ordering.", "本门店未开通外送，可在“点餐”中开启。"],
  ruled: ["Deliver to an address, on these terms", "按以下规则配送到地址"],
  ruledHint: ["Otherwise deliveries are free, and need no address.", "不勾选时免费配送，且无需填写地址。"],
  fee: ["Delivery fee", "配送费"],
  minimum: ["Minimum order", "起送金额"],
  lead: ["Earliest delivery, in minutes", "最快送达（分钟）"],
  bounded: ["Only within a distance of the branch", "限制配送范围"],
  boundedHint: [
    "Take the position from the map that diners use: China's maps lie hundreds of metres off GPS.",
    "请使用与顾客相同的地图取点：国内地图（GCJ-02）与 GPS 坐标相差数百米。",
  ],
  latitude: ["Latitude", "纬度"],
  longitude: ["Longitude", "经度"],
  radius: ["Radius, in metres", "半径（米）"],
});

interface Values {
  ruled: boolean;
  bounded?: boolean;
  delivery?: DeliveryRulesInput;
}

export function Delivery({ branch }: Section) {
  const [form] = Form.useForm<Values>();
  const initial = { ruled: !!branch.delivery, bounded: !!branch.delivery?.area };
  const ruled = Form.useWatch("ruled", form) ?? initial.ruled;
  const bounded = Form.useWatch("bounded", form) ?? initial.bounded;
  return (
    <ApiForm<Values>
      form={form}
      initialValues={{ ...initial, delivery: branch.delivery ?? { fee: 0, minimum: 0, leadMinutes: 30 } }}
      submit={({ delivery }) => save(branch, { delivery: delivery ?? null })}
      requiredMark={false}
    >
      {!branch.fulfilments.includes("DELIVERY") && (
        <Alert type="info" showIcon title={t.off} style={{ marginBottom: 16 }} />
      )}
      <CheckItem name="ruled" label={t.ruled} hint={t.ruledHint} />
      {ruled && (
        <>
          <FieldRow>
            <Form.Item name={["delivery", "fee"]} label={t.fee} rules={[required, validMoney]}>
              <MoneyInput />
            </Form.Item>
            <Form.Item name={["delivery", "minimum"]} label={t.minimum} rules={[required, validMoney]}>
              <MoneyInput />
            </Form.Item>
            <Form.Item name={["delivery", "leadMinutes"]} label={t.lead} rules={[required]}>
              <InputNumber precision={0} />
            </Form.Item>
          </FieldRow>
          <CheckItem name="bounded" label={t.bounded} hint={t.boundedHint} />
        </>
      )}
      {ruled && bounded && (
        <FieldRow>
          <Form.Item name={["delivery", "area", "centre", "latitude"]} label={t.latitude} rules={[required]}>
            <InputNumber controls={false} />
          </Form.Item>
          <Form.Item name={["delivery", "area", "centre", "longitude"]} label={t.longitude} rules={[required]}>
            <InputNumber controls={false} />
          </Form.Item>
          <Form.Item name={["delivery", "area", "radiusMetres"]} label={t.radius} rules={[required]}>
            <InputNumber precision={0} step={100} />
          </Form.Item>
        </FieldRow>
      )}
    </ApiForm>
  );
}
