import type { MemberFilter, SheetFormat } from "../../schema.graphql";
import { ask } from "../../shared/client";
import { MemberExportDocument } from "./members.graphql";

/** For an `ExportButton`. */
export function rosterLink(restaurantId: string, filter: MemberFilter, activationCodes = false) {
  return async (format: SheetFormat) =>
    (await ask(MemberExportDocument, { restaurantId, filter, activationCodes, format })).memberExport;
}
