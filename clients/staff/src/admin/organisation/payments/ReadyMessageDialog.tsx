import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Flex, Form, Input, Select } from "antd";
import type { ReadyMessageContent, ReadyMessageInput } from "../../../schema.graphql";
import { labels, optionsOf, texts } from "../../../shared/i18n";
import { required } from "../../kit/ApiForm";
import { ActionButton, send } from "../../kit/actions";
import { FormDialog } from "../../kit/FormDialog";
import { type MerchantAccountFragment, ReadyMessageSetDocument } from "./merchants.graphql";
import { t as merchantWords } from "./merchantTexts";

const t = texts({
  intro: [
    "Choose a subscribe message in the mini-program's console, then say here what goes in each of its keywords.",
    "请先在小程序后台选用一个订阅消息模板，再在此设置每个关键词的内容。",
  ],
  template: ["Template ID", "模板 ID"],
  key: ["Keyword", "关键词"],
  content: ["What it says", "内容"],
  add: ["Add a keyword", "添加关键词"],
  remove: ["Remove this keyword", "移除此关键词"],
  stop: ["Stop sending it", "停止发送"],
  stopIt: ["Stop the message, and forget its template?", "确定停止发送并清除模板设置？"],
});

const contents = labels<ReadyMessageContent>({
  PICKUP_CODE: ["Pickup code", "取餐码"],
  ORDER_NUMBER: ["Order number", "订单号"],
  BRANCH_NAME: ["Branch's name", "门店名称"],
  DISHES: ["Dishes", "菜品"],
  READY_AT: ["When it was ready", "出餐时间"],
});

export function ReadyMessageDialog({ merchant, onClose }: { merchant: MerchantAccountFragment; onClose(): void }) {
  const set = (input: ReadyMessageInput | null) => send(ReadyMessageSetDocument, { merchantId: merchant.id, input });
  return (
    <FormDialog<ReadyMessageInput>
      title={merchantWords.ready}
      initialValues={merchant.readyMessage ?? { fields: [{ key: "", content: "PICKUP_CODE" }] }}
      submit={({ templateId, fields }) =>
        set({ templateId, fields: fields.map(({ key, content }) => ({ key, content })) })
      }
      extraButtons={
        merchant.readyMessage && (
          <ActionButton
            danger
            confirm={t.stopIt}
            action={() => set(null)}
            onDone={onClose}
            style={{ marginRight: "auto" }}
          >
            {t.stop}
          </ActionButton>
        )
      }
      onClose={onClose}
    >
      <p className="muted" style={{ marginTop: 0 }}>
        {t.intro}
      </p>
      <Form.Item name="templateId" label={t.template} rules={[required]}>
        <Input spellCheck={false} />
      </Form.Item>
      <Form.List name="fields">
        {(fields, { add, remove }) => (
          <>
            {fields.map(({ key, name }) => (
              <Flex key={key} gap={12}>
                <Form.Item name={[name, "key"]} label={t.key} rules={[required]} style={{ flex: 1 }}>
                  <Input placeholder="character_string1" spellCheck={false} />
                </Form.Item>
                <Form.Item name={[name, "content"]} label={t.content} rules={[required]} style={{ flex: 1 }}>
                  <Select options={optionsOf(contents)} />
                </Form.Item>
                <Button
                  type="text"
                  aria-label={t.remove}
                  icon={<DeleteOutlined />}
                  disabled={fields.length === 1}
                  onClick={() => remove(name)}
                  style={{ marginTop: 30 }}
                />
              </Flex>
            ))}
            <Form.Item>
              <Button type="dashed" block icon={<PlusOutlined aria-hidden />} onClick={() => add({})}>
                {t.add}
              </Button>
            </Form.Item>
          </>
        )}
      </Form.List>
    </FormDialog>
  );
}
