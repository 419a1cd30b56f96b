import { useQuery } from "@apollo/client/react";
import { Form, Input, Select } from "antd";
import { useState } from "react";
import type { EmployeeInput } from "../../../schema.graphql";
import { words } from "../../../shared/words";
import { required } from "../../kit/ApiForm";
import { send } from "../../kit/actions";
import { CheckItem, FieldRow } from "../../kit/FieldRow";
import { FormDialog } from "../../kit/FormDialog";
import { Failure } from "../../kit/states";
import { useScope } from "../../shell/scope";
import { fieldWords } from "../fields";
import { EmployeeCreateDocument, type EmployeeRowFragment, EmployeeUpdateDocument } from "./employees.graphql";
import { nameOf, t } from "./employeeTexts";
import { RolesDocument } from "./roles.graphql";
import { useWorkplaces, type Where, type Workplace, workplaceWords } from "./workplace";

function PersonFields({ where }: { where?: Where }) {
  const { viewer, can } = useScope();
  const { data, error, loading, refetch } = useQuery(RolesDocument, { variables: { ...where } });
  const options = data?.roles?.map(({ id, name, permissions }) => ({
    value: id,
    label: name,
    disabled: !permissions.every((each) => can(each)),
  }));
  const hint = error ? <Failure error={error} retry={() => refetch()} /> : options?.length === 0 && t.noRoles;
  return (
    <>
      <FieldRow>
        <Form.Item name="name" label={t.name}>
          <Input autoComplete="off" />
        </Form.Item>
        <Form.Item name="phone" label={fieldWords.phone}>
          <Input type="tel" autoComplete="off" />
        </Form.Item>
      </FieldRow>
      <Form.Item name="roleIds" label={t.roles} extra={hint}>
        <Select
          mode="multiple"
          loading={loading}
          showSearch={false}
          options={options}
          labelRender={({ label }) => label ?? "…"}
        />
      </Form.Item>
      {viewer.isManager && <CheckItem name="isManager" label={t.manager} hint={t.managerHint} />}
    </>
  );
}

export function NewEmployeeDialog({ workplace, onClose }: { workplace?: Workplace; onClose(): void }) {
  const { branch } = useScope();
  const all = useWorkplaces();
  const [form] = Form.useForm<EmployeeInput>();
  // Most staff work at a branch, and it is the choice that grants the least.
  const [value, setValue] = useState(workplace?.level === "RESTAURANT" && branch ? branch.id : workplace?.value);
  const where = all.find((each) => each.value === value)?.where;
  return (
    <FormDialog<EmployeeInput>
      title={t.add}
      form={form}
      initialValues={{ mustChangePassword: true, roleIds: [] }}
      submit={({ name, phone, ...input }) =>
        send(EmployeeCreateDocument, { ...where, input: { ...input, name: name || null, phone: phone || null } })
      }
      onClose={onClose}
    >
      <FieldRow>
        <Form.Item name="username" label={words.username} extra={t.usernameHint} rules={[required]}>
          <Input autoComplete="off" autoCapitalize="none" />
        </Form.Item>
        <Form.Item name="password" label={words.password} extra={fieldWords.passwordHint} rules={[required]}>
          <Input.Password autoComplete="new-password" />
        </Form.Item>
      </FieldRow>
      <CheckItem name="mustChangePassword" label={t.mustChange} />
      {all.length > 1 && (
        <Form.Item label={workplaceWords.label} htmlFor="employee-workplace">
          <Select
            id="employee-workplace"
            value={value}
            options={all.map(({ value, label }) => ({ value, label }))}
            onChange={(value) => {
              setValue(value);
              form.setFieldValue("roleIds", []);
            }}
          />
        </Form.Item>
      )}
      <PersonFields where={where} />
    </FormDialog>
  );
}

export function EmployeeDialog({ employee, onClose }: { employee: EmployeeRowFragment; onClose(): void }) {
  const { id, branch, restaurant, roles } = employee;
  return (
    <FormDialog<Pick<EmployeeInput, "name" | "phone" | "roleIds" | "isManager">>
      title={`${words.edit} · ${nameOf(employee)}`}
      initialValues={{ ...employee, roleIds: roles.map((role) => role.id) }}
      submit={({ name, phone, ...input }) =>
        send(EmployeeUpdateDocument, { id, input: { ...input, name: name || null, phone: phone || null } })
      }
      onClose={onClose}
    >
      <PersonFields where={branch ? { branchId: branch.id } : { restaurantId: restaurant?.id }} />
    </FormDialog>
  );
}
