import { Form, Input } from "antd";
import { useState } from "react";
import { send } from "../../kit/actions";
import { FormDialog } from "../../kit/FormDialog";
import { SecretDialog } from "../../kit/SecretDialog";
import { EmployeePasswordResetDocument, type EmployeeRowFragment } from "./employees.graphql";
import { nameOf, t } from "./employeeTexts";

/** `reset` asks for the new password, and then shows it. */
export function usePasswordReset() {
  const [employee, reset] = useState<EmployeeRowFragment>();
  const [shown, setShown] = useState<{ title: string; secret: string }>();
  const dialogs = (
    <>
      {employee && (
        <FormDialog
          title={`${t.reset} · ${nameOf(employee)}`}
          submitText={t.reset}
          done={false}
          submit={({ password }: { password?: string }) =>
            send(EmployeePasswordResetDocument, { id: employee.id, password: password || null })
          }
          onDone={({ temporaryPassword: secret }) =>
            setShown(secret ? { title: `${t.temporary} · ${employee.username}`, secret } : undefined)
          }
          onClose={() => reset(undefined)}
        >
          <Form.Item name="password" label={t.temporary} extra={t.resetHint}>
            <Input autoComplete="off" />
          </Form.Item>
        </FormDialog>
      )}
      {shown && <SecretDialog {...shown} hint={t.handOver} onClose={() => setShown(undefined)} />}
    </>
  );
  return { reset, dialogs };
}
