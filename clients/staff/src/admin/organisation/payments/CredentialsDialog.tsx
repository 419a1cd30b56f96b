import { PlusOutlined } from "@ant-design/icons";
import { Alert, Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import type { CredentialsInput, MerchantKind } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { RowButton } from "../../kit/buttons";
import { FieldRow } from "../../kit/FieldRow";
import { FormDialog } from "../../kit/FormDialog";
import { useRestaurant } from "../../shell/scope";
import { type MerchantAccountFragment, MerchantCreateDocument, MerchantUpdateDocument } from "./merchants.graphql";
import { kinds, t as merchantWords } from "./merchantTexts";

const t = texts({
  merchantId: ["Merchant number", "商户号"],
  linkedApp: ["Linked AppID", "已关联的 AppID"],
  serial: ["API certificate's serial number", "商户 API 证书序列号"],
  privateKey: ["Private key (apiclient_key.pem)", "商户私钥（apiclient_key.pem）"],
  apiV3Key: ["APIv3 key", "APIv3 密钥"],
  keyId: ["WeChat Pay's public key ID, or certificate serial", "微信支付公钥 ID 或平台证书序列号"],
  keyPem: ["That public key or certificate", "微信支付公钥或平台证书"],
  addKey: ["Add another of WeChat Pay's keys", "再添加一个公钥或平台证书"],
  removeKey: ["Remove this key", "移除此项"],
  secretKey: ["Secret key", "密钥"],
  webhookSecret: ["Webhook signing secret", "Webhook 签名密钥"],
});

interface Field {
  name: (string | number)[];
  label: string;
  placeholder?: string;
  shape?: "secret" | "pem";
  extra?: ReactNode;
}

const CONTROLS = { plain: Input, secret: Input.Password, pem: Input.TextArea };

function Credential({ shape, placeholder, ...item }: Field) {
  const Control = CONTROLS[shape ?? "plain"];
  return (
    <Form.Item {...item} rules={[required]}>
      <Control
        placeholder={placeholder}
        spellCheck={false}
        autoComplete={shape === "secret" ? "new-password" : "off"}
      />
    </Form.Item>
  );
}

function WechatPayFields() {
  return (
    <>
      <FieldRow>
        <Credential name={["wechatPay", "merchantId"]} label={t.merchantId} />
        <Credential name={["wechatPay", "appId"]} label={t.linkedApp} placeholder="wx…" />
        <Credential name={["wechatPay", "certificateSerial"]} label={t.serial} />
        <Credential name={["wechatPay", "apiV3Key"]} label={t.apiV3Key} shape="secret" />
      </FieldRow>
      <Credential name={["wechatPay", "privateKey"]} label={t.privateKey} shape="pem" placeholder="-----BEGIN …" />
      <Form.List name={["wechatPay", "platformKeys"]} initialValue={[{}]}>
        {(keys, { add, remove }) => (
          <>
            {keys.map(({ key, name }) => (
              <div key={key}>
                <Credential name={[name, "id"]} label={t.keyId} placeholder="PUB_KEY_ID_…" />
                <Credential
                  name={[name, "pem"]}
                  label={t.keyPem}
                  shape="pem"
                  placeholder="-----BEGIN …"
                  extra={
                    keys.length > 1 && (
                      <RowButton danger onClick={() => remove(name)}>
                        {t.removeKey}
                      </RowButton>
                    )
                  }
                />
              </div>
            ))}
            <Form.Item>
              <Button type="dashed" block icon={<PlusOutlined aria-hidden />} onClick={() => add({})}>
                {t.addKey}
              </Button>
            </Form.Item>
          </>
        )}
      </Form.List>
    </>
  );
}

const appFields = (app: keyof CredentialsInput) => (
  <>
    <Credential name={[app, "appId"]} label="AppID" placeholder="wx…" />
    <Credential name={[app, "secret"]} label="AppSecret" shape="secret" />
  </>
);

const INPUTS: Record<MerchantKind, keyof CredentialsInput> = {
  WECHAT_PAY: "wechatPay",
  STRIPE: "stripe",
  WECHAT_MINI_PROGRAM: "wechatMiniProgram",
  WECHAT_SERVICE_ACCOUNT: "wechatServiceAccount",
};

const FIELDS: Record<MerchantKind, ReactNode> = {
  WECHAT_PAY: <WechatPayFields />,
  STRIPE: (
    <>
      <Credential name={["stripe", "secretKey"]} label={t.secretKey} shape="secret" placeholder="sk_…" />
      <Credential name={["stripe", "webhookSecret"]} label={t.webhookSecret} shape="secret" placeholder="whsec_…" />
    </>
  ),
  WECHAT_MINI_PROGRAM: appFields("wechatMiniProgram"),
  WECHAT_SERVICE_ACCOUNT: appFields("wechatServiceAccount"),
};

interface Props {
  kind: MerchantKind;
  /** The account whose keys are renewed. Omitted: a new one. */
  merchant?: MerchantAccountFragment;
  replacing: boolean;
  onClose(): void;
}

export function CredentialsDialog({ kind, merchant, replacing, onClose }: Props) {
  const restaurantId = useRestaurant().id;
  const app = { appId: merchant?.account };
  // Only the fields of this kind are in the form, so only they are sent.
  const initialValues: object = {
    wechatPay: { merchantId: merchant?.account },
    wechatMiniProgram: app,
    wechatServiceAccount: app,
  };
  return (
    <FormDialog<CredentialsInput>
      title={`${merchant ? merchantWords.renew : merchantWords.connect} · ${kinds[kind]}`}
      drawer={kind === "WECHAT_PAY"}
      width={kind === "WECHAT_PAY" ? 600 : undefined}
      initialValues={initialValues}
      submit={(credentials) =>
        merchant
          ? send(MerchantUpdateDocument, { id: merchant.id, credentials })
          : send(MerchantCreateDocument, { restaurantId, credentials })
      }
      // A refusal names the credential without its service, and WeChat Pay's keys only as a whole.
      fieldOf={(path) => [INPUTS[kind], ...path, ...(path.at(-1) === "platformKeys" ? [0, "pem"] : [])]}
      onClose={onClose}
    >
      {replacing && <Alert type="info" showIcon title={merchantWords.replaces} style={{ marginBottom: 16 }} />}
      {FIELDS[kind]}
    </FormDialog>
  );
}
