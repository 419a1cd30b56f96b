import type { BranchPatch } from "../../../schema.graphql";
import { send } from "../../kit/actions";
import { type BranchSettingsFragment, BranchSettingsSaveDocument } from "./settings.graphql";

/** Each section is a form of its own, which sends only its own settings. */
export interface Section {
  branch: BranchSettingsFragment;
}

export function save({ id }: BranchSettingsFragment, input: BranchPatch) {
  return send(BranchSettingsSaveDocument, { id, input });
}
