import type { MemberStatus } from "../../schema.graphql";
import { StatusTag, type Tone } from "../kit/StatusTag";
import { memberStatuses } from "./memberTexts";

const tones: Record<MemberStatus, Tone> = { ACTIVE: "success", FROZEN: "warning", LEFT: "default" };

export function MemberStatusTag({ status }: { status: MemberStatus }) {
  return <StatusTag tone={tones[status]}>{memberStatuses[status]}</StatusTag>;
}
