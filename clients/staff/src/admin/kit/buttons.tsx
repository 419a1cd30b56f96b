import { PlusOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { ActionButton } from "./actions";

/** A page's main action. */
export function AddButton(button: ButtonProps) {
  return <Button type="primary" icon={<PlusOutlined aria-hidden />} {...button} />;
}

/** An action in a table's row. */
export function RowButton(button: ButtonProps) {
  return <Button type="link" size="small" {...button} />;
}

/** Deletes a table's row, after asking. */
export function DeleteButton(props: { confirm: string; action(): Promise<Payload> }) {
  return (
    <ActionButton type="link" size="small" danger done={words.deleted} {...props}>
      {words.delete}
    </ActionButton>
  );
}
