import { mutate } from "@/api/client";
import { enterBranch, leaveGroupDraft } from "@/branches/place";
import { ReorderMutation } from "@/generated/operations";
import { go } from "@/shell/navigation";

export async function reorder(order: { id: string; branch: { id: string } }): Promise<void> {
  await mutate(ReorderMutation, { orderId: order.id });
  enterBranch(order.branch.id);
  leaveGroupDraft();
  go("checkout");
}
