import { Button, Modal, Typography } from "antd";
import { words } from "../../shared/words";

interface Props {
  title: string;
  hint: string;
  secret: string;
  onClose(): void;
}

/** Shows a password or a code that must be handed to someone. */
export function SecretDialog({ title, hint, secret, onClose }: Props) {
  return (
    <Modal
      open
      title={title}
      mask={{ closable: false }}
      onCancel={onClose}
      footer={
        <Button type="primary" onClick={onClose}>
          {words.close}
        </Button>
      }
    >
      <p>{hint}</p>
      <Typography.Paragraph copyable={{ text: secret }} style={{ fontSize: 24, textAlign: "center" }}>
        <code>{secret}</code>
      </Typography.Paragraph>
    </Modal>
  );
}
