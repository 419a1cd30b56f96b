import type { FormRule } from "antd";
import type { BranchPatch } from "../../../schema.graphql";
import { texts } from "../../../shared/i18n";
import { send } from "../../kit/actions";
import { type BranchSettingsFragment, BranchSettingsSaveDocument } from "./settings.graphql";

const t = texts({ atLeastOne: ["Choose at least one.", "请至少选择一项。"] });

/** For a group of checkboxes, on which `required` would put an attribute that ARIA forbids there. */
export const atLeastOne: FormRule = { type: "array", min: 1, message: t.atLeastOne };

/** Each section is a form of its own, which sends only its own settings. */
export interface Section {
  branch: BranchSettingsFragment;
}

export function save({ id }: BranchSettingsFragment, input: BranchPatch) {
  return send(BranchSettingsSaveDocument, { id, input });
}
