import { createStore } from "../shared/store";

export interface Notice {
  kind: "done" | "problem" | "cancelled";
  text: string;
}

const SECONDS: Record<Notice["kind"], number> = { done: 4, problem: 15, cancelled: 120 };
const KEPT = 4;

export const notices = createStore<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.set(notices.get().filter((each) => each !== notice));
}

export function notify(kind: Notice["kind"], text: string): void {
  const notice = { kind, text };
  notices.set([...notices.get().filter((each) => each.text !== text), notice].slice(-KEPT));
  setTimeout(() => dismiss(notice), SECONDS[kind] * 1000);
}
