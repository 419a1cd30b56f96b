import type { ReportKind } from "../../../schema.graphql";
import { ask } from "../../../shared/client";
import type { DateRange } from "../../kit/dateInputs";
import { ExportButton } from "../../kit/downloads";
import type { Coverage } from "./filters";
import { ReportExportDocument } from "./reports.graphql";

export function ReportExport({ kind, of, label }: { kind: ReportKind; of: Coverage & DateRange; label?: string }) {
  return (
    <ExportButton link={async (format) => (await ask(ReportExportDocument, { ...of, kind, format })).reports?.export}>
      {label}
    </ExportButton>
  );
}
