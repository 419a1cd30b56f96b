import { Alert, Button, Flex, Form, type FormInstance, type FormProps, type FormRule } from "antd";
import { type ReactNode, useId, useState } from "react";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { type Fault, useAction } from "./actions";

export const required: FormRule = { required: true };

type FieldName = (string | number)[];

export interface ApiFormProps<Values, Result>
  extends Omit<FormProps<Values>, "onFinish" | "children" | "title" | "initialValues"> {
  initialValues?: Partial<NoInfer<Values>>;
  submit(values: Values): Promise<Result>;
  submitText?: string;
  /** What to say when it has worked; false for nothing. */
  done?: string | false;
  onDone?(payload: Result): void;
  /** For a form whose fields are not named as the API's input is. */
  fieldOf?(path: string[]): FieldName;
  extraButtons?: ReactNode;
  danger?: boolean;
  block?: boolean;
  children: ReactNode;
}

function startsWith(path: FieldName, start: FieldName): boolean {
  return start.every((part, index) => String(part) === String(path[index]));
}

/** The control that holds this path. A list of controls is not one, as it has nowhere to show an error. */
function controlAt(form: Pick<FormInstance, "getFieldsError">, path: FieldName): FieldName | undefined {
  const names = form.getFieldsError().map(({ name }) => name);
  const isList = (name: FieldName) => names.some((other) => other.length > name.length && startsWith(other, name));
  return names.find((name) => name.length > 0 && startsWith(path, name) && !isList(name));
}

/** A form that runs a mutation. Each refusal goes beside its field, or on top if the form has no such field. */
export function ApiForm<Values, Result extends Payload = Payload>(props: ApiFormProps<Values, Result>) {
  const {
    submit,
    submitText = words.save,
    done = words.saved,
    onDone,
    fieldOf,
    extraButtons,
    danger,
    block,
    children,
    ...rest
  } = props;
  const [form] = Form.useForm<Values>(props.form);
  // Without a name, two forms on a page would give their controls the same ids.
  const name = useId();
  const [faults, setFaults] = useState<{ message: string; control?: FieldName }[]>([]);
  const fields: Pick<FormInstance, "setFields" | "scrollToField"> = form;

  function show(found: readonly Fault[]): void {
    const placed = found.map(({ message, field }) => {
      const path = field?.[0] === "input" ? field.slice(1) : (field ?? []);
      return { message, control: controlAt(form, fieldOf?.(path) ?? path) };
    });
    const controls = placed.flatMap(({ control }) => (control ? [control] : []));
    const messagesAt = (name: FieldName) =>
      placed.filter(({ control }) => control?.join() === name.join()).map(({ message }) => message);
    fields.setFields(controls.map((name) => ({ name, errors: messagesAt(name) })));
    if (controls[0]) fields.scrollToField(controls[0], { focus: true });
    setFaults(placed);
  }

  function clear(): void {
    if (faults.length === 0) return;
    fields.setFields(faults.flatMap(({ control }) => (control ? [{ name: control, errors: [] }] : [])));
    setFaults([]);
  }

  const { run, busy } = useAction(show);
  async function finish(values: Values): Promise<void> {
    clear();
    const payload = await run(() => submit(values), done);
    if (payload) onDone?.(payload);
  }

  const general = [...new Set(faults.filter(({ control }) => !control).map(({ message }) => message))].join(" ");
  return (
    <Form<Values>
      layout="vertical"
      name={name}
      scrollToFirstError={{ focus: true }}
      {...rest}
      form={form}
      onFinish={finish}
      onValuesChange={(changed, values) => {
        clear();
        props.onValuesChange?.(changed, values);
      }}
    >
      {general && (
        <div key={general} ref={reveal} style={{ marginBottom: 16 }}>
          <Alert type="error" showIcon title={general} />
        </div>
      )}
      {children}
      <Flex justify="end" gap={8}>
        {extraButtons}
        <Button type="primary" htmlType="submit" loading={busy} danger={danger} block={block}>
          {submitText}
        </Button>
      </Flex>
    </Form>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
