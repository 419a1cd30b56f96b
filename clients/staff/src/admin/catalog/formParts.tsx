import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";
import type { ReactNode } from "react";
import { t } from "./itemTexts";
import "./catalog.css";

export function FormSection({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="form-section">
      <legend>{title}</legend>
      {hint && <p className="muted">{hint}</p>}
      {children}
    </fieldset>
  );
}

export function MoreButton(button: ButtonProps) {
  return <Button type="dashed" icon={<PlusOutlined aria-hidden />} {...button} />;
}

export function RemoveButton({ what, ...button }: ButtonProps & { what: string }) {
  return <Button type="text" aria-label={t.remove(what)} icon={<DeleteOutlined aria-hidden />} {...button} />;
}
