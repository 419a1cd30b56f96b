import type { BranchPatch } from "../../../schema.graphql";
import { ApiForm } from "../../kit/ApiForm";
import { BranchFields } from "../fields";
import { type Section, save } from "./section";

export function General({ branch }: Section) {
  return (
    <ApiForm<BranchPatch>
      initialValues={branch}
      submit={(values) => save(branch, { ...values, address: values.address || null, phone: values.phone || null })}
    >
      <BranchFields />
    </ApiForm>
  );
}
