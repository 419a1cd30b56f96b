import { Button, Drawer, Modal } from "antd";
import { useEffect, useRef, useState } from "react";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { refresh } from "../shell/reach";
import { ApiForm, type ApiFormProps } from "./ApiForm";

interface Props<Values, Result> extends ApiFormProps<Values, Result> {
  title: string;
  onClose(): void;
  /** At the side, for a long form. */
  drawer?: boolean;
  width?: number;
}

const FIELDS = "input:enabled:not([type=radio]), input:enabled:checked, textarea:enabled";

/** `autoFocus` comes too early for a dialog, which then takes the focus itself. */
function FocusFirst() {
  const marker = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const fields = marker.current?.closest("form")?.querySelectorAll<HTMLElement>(FIELDS) ?? [];
    [...fields].find((field) => field.offsetParent)?.focus();
  }, []);
  return <span ref={marker} hidden />;
}

/** Open for as long as it is rendered, so that each opening starts from its `initialValues`. */
export function FormDialog<Values, Result extends Payload = Payload>({
  title,
  onClose,
  drawer,
  width,
  children,
  ...form
}: Props<Values, Result>) {
  // Once something is typed, a stray click or Escape must not throw it away.
  const [untouched, setUntouched] = useState(true);
  const frame = { open: true, title, keyboard: untouched, mask: { closable: untouched } };
  const unanswered = useRef(false);

  async function submit(values: Values): Promise<Result> {
    unanswered.current = true;
    const payload = await form.submit(values);
    unanswered.current = payload.userErrors.some(({ code }) => code === "IDEMPOTENCY_CONFLICT");
    return payload;
  }

  function cancel(): void {
    // It may have gone through, and a page that did not show it would invite doing it again.
    if (unanswered.current) void refresh();
    onClose();
  }

  const body = (
    <ApiForm<Values, Result>
      {...form}
      submit={submit}
      onValuesChange={(changed, values) => {
        setUntouched(false);
        form.onValuesChange?.(changed, values);
      }}
      onDone={(payload) => {
        onClose();
        form.onDone?.(payload);
      }}
      extraButtons={
        <>
          {form.extraButtons}
          <Button onClick={cancel}>{words.cancel}</Button>
        </>
      }
    >
      {children}
      <FocusFirst />
    </ApiForm>
  );
  return drawer ? (
    <Drawer {...frame} size={width ?? 640} onClose={cancel}>
      {body}
    </Drawer>
  ) : (
    <Modal {...frame} width={width} footer={null} onCancel={cancel} styles={{ body: { paddingTop: 8 } }}>
      {body}
    </Modal>
  );
}
