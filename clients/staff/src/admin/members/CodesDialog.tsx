import { Alert, Button, Flex, Form, InputNumber, Modal } from "antd";
import { useState } from "react";
import type { MemberFilter } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { ApiForm, required } from "../kit/ApiForm";
import { send } from "../kit/actions";
import { ExportButton } from "../kit/downloads";
import { CheckItem } from "../kit/FieldRow";
import { useFormat } from "../kit/useFormat";
import { useRestaurant } from "../shell/scope";
import { ActivationCodesIssueDocument } from "./members.graphql";
import { rosterLink } from "./rosterLink";

export const codeWords = texts({
  title: ["Activation codes", "激活码"],
  everyone: [
    "Each active member who has not activated gets a code. With it and their number, they choose a password or link WeChat.",
    "为所有未激活的正常会员生成激活码。会员凭编号和激活码即可设置密码或绑定微信。",
  ],
  filtered: ["Only members who match the list's filters are included.", "仅包含符合当前筛选条件的会员。"],
  days: ["Days until they expire", "有效天数"],
  replace: ["Also replace codes that still work", "同时替换仍有效的激活码"],
  issue: ["Issue codes", "生成激活码"],
  download: ["Download codes", "下载激活码"],
  issued: [
    (n: number, until: string) => `${n === 1 ? "1 code" : `${n} codes`} issued, valid until ${until}.`,
    (n: number, until: string) => `已生成 ${n} 个激活码，有效期至 ${until}。`,
  ],
  none: ["Nobody needed a new code.", "没有需要生成激活码的会员。"],
});
const t = codeWords;

export function CodesDialog({ filter, onClose }: { filter: MemberFilter; onClose(): void }) {
  const restaurantId = useRestaurant().id;
  const format = useFormat();
  const [issued, setIssued] = useState<{ count: number; expiresAt: string } | null>();
  const download = <ExportButton link={rosterLink(restaurantId, filter, true)}>{t.download}</ExportButton>;
  return (
    <Modal open title={t.title} footer={null} onCancel={onClose}>
      <Flex vertical gap={16}>
        <span className="muted">{t.everyone}</span>
        {Object.values(filter).some((value) => value !== undefined) && (
          <Alert type="info" showIcon title={t.filtered} />
        )}
        {issued ? (
          <>
            <Alert
              type="success"
              showIcon
              title={issued.count ? t.issued(issued.count, format.dateTime(issued.expiresAt)) : t.none}
            />
            <Flex justify="end" gap={8}>
              {download}
              <Button type="primary" onClick={onClose}>
                {words.close}
              </Button>
            </Flex>
          </>
        ) : (
          <ApiForm
            initialValues={{ validDays: 14, replace: false }}
            submit={(terms: { validDays: number; replace: boolean }) =>
              send(ActivationCodesIssueDocument, { restaurantId, filter, ...terms })
            }
            submitText={t.issue}
            done={false}
            onDone={({ codes }) => setIssued(codes)}
            extraButtons={download}
          >
            <Form.Item name="validDays" label={t.days} rules={[required]}>
              <InputNumber precision={0} />
            </Form.Item>
            <CheckItem name="replace" label={t.replace} />
          </ApiForm>
        )}
      </Flex>
    </Modal>
  );
}
