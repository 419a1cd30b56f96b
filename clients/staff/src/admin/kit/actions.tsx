import { App, Button, type ButtonProps, Popconfirm } from "antd";
import { type ReactNode, useRef, useState } from "react";
import { errorMessage } from "../../shared/errors";
import { texts } from "../../shared/i18n";
import { mutate, type Payload, type Refusal } from "../../shared/mutate";
import { words } from "../../shared/words";
import { refresh } from "../shell/reach";

const t = texts({
  wentThrough: [
    "The earlier attempt went through, though its answer was lost. This one was not made. Check before you start again.",
    "上一次提交虽未收到回复，但已生效，本次未执行。请核对后再重新操作。",
  ],
});

/** A form keeps its key until it has worked, so a conflict has only this one meaning. */
function inPlainWords(refusal: Refusal): Fault {
  return refusal.code === "IDEMPOTENCY_CONFLICT" ? { message: t.wentThrough } : refusal;
}

/** As `mutate`, and then reloads what is on the screen, so that no page has to patch the cache. */
export const send: typeof mutate = async (mutation, variables) => {
  const payload = await mutate(mutation, variables);
  if (payload.userErrors.length === 0) await refresh();
  return payload;
};

/** A refusal, or a request that failed, which has only a message. */
export type Fault = Pick<Refusal, "message"> & Partial<Refusal>;

/** Runs one action at a time. `run` gives its payload if it worked, and otherwise reports why not. */
export function useAction(report?: (faults: readonly Fault[]) => void) {
  const { message } = App.useApp();
  const [busy, setBusy] = useState(false);
  // A second press can come before the render that disables the button.
  const running = useRef(false);
  const fail = report ?? ((faults) => void message.error(faults.map((fault) => fault.message).join(" "), 6));

  async function run<Result extends Payload>(
    action: () => Promise<Result>,
    done?: string | false,
  ): Promise<Result | undefined> {
    if (running.current) return undefined;
    running.current = true;
    setBusy(true);
    try {
      const payload = await action();
      if (payload.userErrors.length === 0) {
        if (done) void message.success(done);
        return payload;
      }
      fail(payload.userErrors.map(inPlainWords));
    } catch (error) {
      fail([{ message: errorMessage(error) }]);
    } finally {
      running.current = false;
      setBusy(false);
    }
    return undefined;
  }

  return { run, busy };
}

interface Props<Result> extends Omit<ButtonProps, "onClick"> {
  action(): Promise<Result>;
  /** A question to ask first. */
  confirm?: ReactNode;
  /** What to say when it has worked. */
  done?: string;
  onDone?(payload: Result): void;
}

export function ActionButton<Result extends Payload>({ action, confirm, done, onDone, ...button }: Props<Result>) {
  const { run, busy } = useAction();
  const act = async () => {
    const payload = await run(action, done);
    if (payload) onDone?.(payload);
  };
  if (!confirm) return <Button {...button} loading={busy} onClick={act} />;
  return (
    <Popconfirm
      title={confirm}
      onConfirm={() => void act()}
      okText={words.confirm}
      okButtonProps={{ danger: button.danger }}
      disabled={button.disabled}
      destroyOnHidden
    >
      <Button {...button} loading={busy} />
    </Popconfirm>
  );
}
