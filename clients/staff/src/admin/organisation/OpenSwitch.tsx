import { Flex, Switch } from "antd";
import { texts } from "../../shared/i18n";
import { send, useAction } from "../kit/actions";
import { BranchOpenSetDocument } from "./branches.graphql";

const t = texts({
  open: ["Taking orders", "接单中"],
  closed: ["Closed", "暂停营业"],
  opened: ["The branch takes orders again", "门店已恢复接单"],
  shut: ["The branch takes no new orders. Those that it has go on.", "门店已暂停接单，已有订单不受影响。"],
});

export function OpenSwitch({ branch: { id, name, open } }: { branch: { id: string; name: string; open: boolean } }) {
  const { run, busy } = useAction();
  const change = (open: boolean) => run(() => send(BranchOpenSetDocument, { id, open }), open ? t.opened : t.shut);
  return (
    <Flex align="center" gap={8} style={{ whiteSpace: "nowrap" }}>
      <Switch aria-label={`${t.open}: ${name}`} checked={open} loading={busy} onChange={change} />
      {open ? t.open : t.closed}
    </Flex>
  );
}
