import { Button, Drawer, Modal } from "antd";
import { useState } from "react";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { ApiForm, type ApiFormProps } from "./ApiForm";

interface Props<Values, Result> extends ApiFormProps<Values, Result> {
  title: string;
  onClose(): void;
  /** At the side, for a long form. */
  drawer?: boolean;
  width?: number;
}

/** Open for as long as it is rendered, so that each opening starts from its `initialValues`. */
export function FormDialog<Values, Result extends Payload = Payload>({
  title,
  onClose,
  drawer,
  width,
  ...form
}: Props<Values, Result>) {
  // Once something is typed, a stray click or Escape must not throw it away.
  const [untouched, setUntouched] = useState(true);
  const frame = { open: true, title, keyboard: untouched, mask: { closable: untouched } };
  const body = (
    <ApiForm<Values, Result>
      {...form}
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
          <Button onClick={onClose}>{words.cancel}</Button>
        </>
      }
    />
  );
  return drawer ? (
    <Drawer {...frame} size={width ?? 640} onClose={onClose}>
      {body}
    </Drawer>
  ) : (
    <Modal {...frame} width={width} footer={null} onCancel={onClose} styles={{ body: { paddingTop: 8 } }}>
      {body}
    </Modal>
  );
}
