import { App, Button, Checkbox, Flex, Form } from "antd";
import { useState } from "react";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { ActionButton, send } from "../kit/actions";
import { FormDialog } from "../kit/FormDialog";
import { useBranch, useScope } from "../shell/scope";
import { CopyDialog, useOtherBranches } from "./CopyDialog";
import { ItemsCopyDocument, ItemsDeleteDocument, ItemsPushDocument, ItemsSetOnSaleDocument } from "./items.graphql";

const t = texts({
  selected: [(n: number) => `${n} selected`, (n: number) => `已选 ${n} 项`],
  start: ["Put on sale", "起售"],
  stop: ["Stop selling", "停售"],
  copy: ["Copy to branches", "复制到门店"],
  push: ["Update the copies", "同步到门店"],
  pushHint: [
    "Every other branch's copy gets the name, description, picture, allergens, nutrition, options and parts that it has here. Each keeps its own sale, stock and category.",
    "其他门店的副本将采用此处的名称、描述、图片、过敏原、营养成分、规格和套餐内容，各自的在售状态、库存和分类不变。",
  ],
  withPrices: ["Prices too", "同时同步价格"],
  pushed: [(n: number) => `Copies updated: ${n}`, (n: number) => `已同步 ${n} 个副本`],
  delete: [(n: number) => `Delete the ${n} selected?`, (n: number) => `确定删除所选的 ${n} 项？`],
});

export function BulkActions({ ids, onClear }: { ids: string[]; onClear(): void }) {
  const { id: branchId } = useBranch();
  const { viewer } = useScope();
  const { message } = App.useApp();
  const hasOthers = useOtherBranches().length > 0;
  const [dialog, setDialog] = useState<"copy" | "push">();
  const close = () => setDialog(undefined);
  const setOnSale = (onSale: boolean) => () => send(ItemsSetOnSaleDocument, { branchId, ids, onSale });
  return (
    <Flex className="panel bulk-bar" gap={8} align="center" wrap>
      <strong role="status" style={{ marginInlineEnd: 8 }}>
        {t.selected(ids.length)}
      </strong>
      <ActionButton action={setOnSale(true)} done={words.saved}>
        {t.start}
      </ActionButton>
      <ActionButton action={setOnSale(false)} done={words.saved}>
        {t.stop}
      </ActionButton>
      {hasOthers && <Button onClick={() => setDialog("copy")}>{t.copy}</Button>}
      {hasOthers && viewer.level !== "BRANCH" && <Button onClick={() => setDialog("push")}>{t.push}</Button>}
      <ActionButton
        danger
        confirm={t.delete(ids.length)}
        done={words.deleted}
        action={() => send(ItemsDeleteDocument, { branchId, ids })}
      >
        {words.delete}
      </ActionButton>
      <Button type="text" onClick={onClear}>
        {words.cancel}
      </Button>
      {dialog === "copy" && (
        <CopyDialog
          title={t.copy}
          copy={(toBranchIds) => send(ItemsCopyDocument, { branchId, ids, toBranchIds })}
          onClose={close}
        />
      )}
      {dialog === "push" && (
        <FormDialog
          title={t.push}
          submitText={words.confirm}
          initialValues={{ withPrices: false }}
          submit={(values: { withPrices: boolean }) => send(ItemsPushDocument, { branchId, ids, ...values })}
          done={false}
          onDone={({ items }) => void message.success(t.pushed(items?.length ?? 0))}
          onClose={close}
        >
          <p className="muted">{t.pushHint}</p>
          <Form.Item name="withPrices" valuePropName="checked">
            <Checkbox>{t.withPrices}</Checkbox>
          </Form.Item>
        </FormDialog>
      )}
    </Flex>
  );
}
