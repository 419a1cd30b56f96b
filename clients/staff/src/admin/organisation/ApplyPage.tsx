import { Form, Input } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import type { ApplicationInput } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { ApiForm, required } from "../kit/ApiForm";
import { Door } from "../shell/Door";
import { ApplicationCreateDocument } from "./applications.graphql";
import { CurrencyField, fieldWords, ManagerFields } from "./fields";

const t = texts({
  title: ["Apply to open a restaurant", "申请入驻"],
  name: ["Restaurant's name", "餐厅名称"],
  contact: ["Your name", "联系人"],
  note: ["Anything we should know", "补充说明"],
  manager: ["Choose the account that you will sign in with.", "请设置日后登录使用的账号。"],
  send: ["Send application", "提交申请"],
  sent: ["Application sent", "申请已提交"],
  next: [
    (username: string) => `Sign in as ${username} to see where it stands. Once it is approved, that takes you in.`,
    (username: string) => `使用账号 ${username} 登录即可查看审核进度，通过后可直接进入管理后台。`,
  ],
  back: ["Back to sign in", "返回登录"],
});

export default function ApplyPage() {
  const [username, setUsername] = useState<string>();
  return (
    <Door title={username ? t.sent : t.title}>
      {username ? (
        <p>{t.next(username)}</p>
      ) : (
        <ApiForm
          submit={({ note, ...input }: ApplicationInput) =>
            mutate(ApplicationCreateDocument, { input: { ...input, note: note || null } })
          }
          submitText={t.send}
          done={false}
          onDone={({ application }) => setUsername(application?.username)}
          block
        >
          <Form.Item name="name" label={t.name} rules={[required]}>
            <Input autoFocus autoComplete="organization" />
          </Form.Item>
          <CurrencyField />
          <Form.Item name="contactName" label={t.contact} rules={[required]}>
            <Input autoComplete="name" />
          </Form.Item>
          <Form.Item name="phone" label={fieldWords.phone} rules={[required]}>
            <Input type="tel" autoComplete="tel" />
          </Form.Item>
          <Form.Item name="note" label={t.note}>
            <Input.TextArea rows={2} />
          </Form.Item>
          <ManagerFields>{t.manager}</ManagerFields>
        </ApiForm>
      )}
      <p className="door-link">
        <Link to="/">{t.back}</Link>
      </p>
    </Door>
  );
}
