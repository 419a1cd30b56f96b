import { Button, Card, Flex, Form, Input } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { texts } from "../../shared/i18n";
import { signIn, signOut } from "../../shared/signIn";
import { words } from "../../shared/words";
import { ApiForm, required } from "../kit/ApiForm";
import { Brand, LanguageButton } from "./Brand";
import { DemoLogins } from "./DemoLogins";
import { PasswordForm } from "./PasswordForm";

const t = texts({
  signIn: ["Sign in to the back office", "登录管理后台"],
  apply: ["Apply to open a restaurant", "申请入驻"],
  choose: ["Choose a new password", "请设置新密码"],
  why: ["Your password was reset. Choose one of your own to go on.", "您的密码已被重置，请设置新密码后继续。"],
});

/** The frame of what comes before the back office. */
export function Door({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <main className="door">
      <title>{title ? `${title} · Canteen` : "Canteen"}</title>
      <Flex justify="space-between">
        <Brand />
        <LanguageButton />
      </Flex>
      <Card>
        {title && <h1>{title}</h1>}
        {children}
      </Card>
    </main>
  );
}

export function SignIn() {
  return (
    <Door title={t.signIn}>
      <ApiForm submit={signIn} submitText={words.signIn} done={false} size="large" requiredMark={false} block>
        <Form.Item name="username" label={words.username} rules={[required]}>
          <Input autoFocus autoComplete="username" autoCapitalize="none" />
        </Form.Item>
        <Form.Item name="password" label={words.password} rules={[required]}>
          <Input.Password autoComplete="current-password" />
        </Form.Item>
      </ApiForm>
      <DemoLogins />
      <p className="door-link">
        <Link to="/apply">{t.apply}</Link>
      </p>
    </Door>
  );
}

export function ForcedPasswordChange() {
  return (
    <Door title={t.choose}>
      <p className="muted">{t.why}</p>
      <PasswordForm extraButtons={<Button onClick={signOut}>{words.signOut}</Button>} />
    </Door>
  );
}
