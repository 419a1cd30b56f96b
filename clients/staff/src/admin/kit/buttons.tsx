import { PlusOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";

/** A page's main action. */
export function AddButton(button: ButtonProps) {
  return <Button type="primary" icon={<PlusOutlined aria-hidden />} {...button} />;
}

/** An action in a table's row. */
export function RowButton(button: ButtonProps) {
  return <Button type="link" size="small" {...button} />;
}
