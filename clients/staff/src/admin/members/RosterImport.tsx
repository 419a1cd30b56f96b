import { texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { ImportDialog } from "../kit/ImportDialog";
import { ImportRows } from "../kit/ImportRows";
import { useRestaurant } from "../shell/scope";
import { MemberImportDocument } from "./members.graphql";
import { memberWords as m } from "./memberTexts";

export const rosterWords = texts({
  title: ["Import members", "导入会员"],
  help: [
    "The columns Number and Name are required; Phone, Department, Group and Allergens are optional. A row updates the member with its number, or adds one. Nobody is removed. An export can be edited and imported again.",
    "必填列：编号（或工号、学号）、姓名；选填列：电话、部门、分组、过敏原。编号已存在则更新，否则新增，不会删除任何会员。导出的文件修改后可直接导入。",
  ],
});

export function RosterImport({ onClose }: { onClose(): void }) {
  const restaurantId = useRestaurant().id;
  return (
    <ImportDialog
      title={rosterWords.title}
      run={(sheet) => mutate(MemberImportDocument, { restaurantId, ...sheet })}
      preview={({ import: report }) =>
        report && (
          <ImportRows
            report={report}
            columns={[
              { title: m.number, dataIndex: "memberNumber" },
              { title: m.name, dataIndex: "name" },
            ]}
          />
        )
      }
      onClose={onClose}
    >
      <span className="muted">{rosterWords.help}</span>
    </ImportDialog>
  );
}
