import { Tag } from "antd";
import type { ReactNode } from "react";

export type Tone = "default" | "processing" | "success" | "warning" | "error";

/** The theme's tones only: Ant Design's named colours are too pale to read. */
export function StatusTag({ tone = "default", children }: { tone?: Tone; children: ReactNode }) {
  return <Tag color={tone}>{children}</Tag>;
}
