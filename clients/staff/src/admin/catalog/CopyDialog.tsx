import { Checkbox, Form } from "antd";
import { texts } from "../../shared/i18n";
import type { Payload } from "../../shared/mutate";
import { required } from "../kit/ApiForm";
import { FormDialog } from "../kit/FormDialog";
import { useBranch, useScope } from "../shell/scope";

const t = texts({
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  toBranches: ["To these branches", "目标门店"],
  hint: ["What was copied there before is left as it is.", "此前已复制过去的内容保持不变。"],
});

/** The restaurant's other branches at which the viewer works. */
export function useOtherBranches() {
  const { id, restaurant } = useBranch();
  return useScope().branches.filter((other) => other.restaurant.id === restaurant.id && other.id !== id);
}

interface Props {
  title: string;
  copy(toBranchIds: string[]): Promise<Payload>;
  onClose(): void;
}

export function CopyDialog({ title, copy, onClose }: Props) {
  const others = useOtherBranches();
  return (
    <FormDialog<{ toBranchIds: string[] }>
      title={title}
      submitText={t.copy}
      done={t.copied}
      submit={({ toBranchIds }) => copy(toBranchIds)}
      onClose={onClose}
    >
      <Form.Item name="toBranchIds" label={t.toBranches} extra={t.hint} rules={[required]}>
        <Checkbox.Group options={others.map(({ id, name }) => ({ value: id, label: name }))} />
      </Form.Item>
    </FormDialog>
  );
}
