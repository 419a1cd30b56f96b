import { Button, Divider, Flex } from "antd";
import { useEffect, useState } from "react";
import { texts } from "../../shared/i18n";
import { signIn } from "../../shared/signIn";
import { useAction } from "../kit/actions";

const t = texts({ title: ["Or try the demo as", "或以演示身份体验"] });

const roles: Partial<Record<string, string>> = texts({
  PLATFORM_ADMIN: ["Platform admin", "平台管理员"],
  RESTAURANT_MANAGER: ["Restaurant manager", "餐厅负责人"],
  BRANCH_MANAGER: ["Branch manager", "门店负责人"],
  COOK: ["Cook", "厨师"],
  CASHIER: ["Cashier", "收银员"],
});

interface Login {
  role: string;
  username: string;
  password: string;
}

/** Only `canteen demo` publishes logins. Any other server answers with no content. */
async function fetchLogins(): Promise<Login[]> {
  const response = await fetch("/playground/demo.json");
  return response.status === 200 ? ((await response.json()) as { logins: Login[] }).logins : [];
}

export function DemoLogins() {
  const [logins, setLogins] = useState<Login[]>([]);
  const { run, busy } = useAction();
  useEffect(() => void fetchLogins().then(setLogins, () => undefined), []);
  const staff = logins.filter(({ role }) => roles[role]);
  if (staff.length === 0) return null;
  return (
    <>
      <Divider plain>{t.title}</Divider>
      <Flex gap={8} justify="center" wrap>
        {staff.map(({ role, username, password }) => (
          <Button key={username} disabled={busy} onClick={() => run(() => signIn({ username, password }))}>
            {roles[role]}
          </Button>
        ))}
      </Flex>
    </>
  );
}
