import { texts } from "../../../shared/i18n";
import { StatusTag } from "../../kit/StatusTag";

const t = texts({
  closed: ["Closed", "已结账"],
  open: ["Still open", "未结账"],
});

export function ClosedTag({ closed }: { closed: boolean }) {
  return closed ? <StatusTag tone="success">{t.closed}</StatusTag> : <StatusTag tone="warning">{t.open}</StatusTag>;
}
