import { Checkbox, Form } from "antd";
import type { ReactNode } from "react";
import "./FieldRow.css";

/** Form items side by side, wrapping when one would be narrower than `least` pixels. */
export function FieldRow({ least = 180, children }: { least?: number; children: ReactNode }) {
  return (
    <div className="field-row" style={{ gridTemplateColumns: `repeat(auto-fit, minmax(min(${least}px, 100%), 1fr))` }}>
      {children}
    </div>
  );
}

/** A yes or no, with its label beside it. */
export function CheckItem({ name, label, hint }: { name: string; label: string; hint?: string }) {
  return (
    <Form.Item className="check-item" name={name} valuePropName="checked" extra={hint}>
      <Checkbox>{label}</Checkbox>
    </Form.Item>
  );
}
