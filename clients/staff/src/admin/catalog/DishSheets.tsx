import { UploadOutlined } from "@ant-design/icons";
import { Alert, Button, Flex } from "antd";
import { useState } from "react";
import type { SheetFormat } from "../../schema.graphql";
import { ask } from "../../shared/client";
import { listOf, texts } from "../../shared/i18n";
import { mutate } from "../../shared/mutate";
import { words } from "../../shared/words";
import { ExportButton } from "../kit/downloads";
import { ImportDialog } from "../kit/ImportDialog";
import { ImportRows } from "../kit/ImportRows";
import { useFormat } from "../kit/useFormat";
import { useBranch } from "../shell/scope";
import { DishExportDocument, DishImportDocument } from "./items.graphql";
import { t as item } from "./itemTexts";

const t = texts({
  title: ["Import dishes", "导入菜品"],
  help: [
    "The file needs the columns Category, Name and Price. A row changes the dish of its name, or adds one. A blank cell clears its field.",
    "文件须包含“分类”“名称”“价格”三列。同名菜品会被更新，其余为新增；单元格留空则清除该项。",
  ],
  template: ["Template", "下载模板"],
  newCategories: [(names: string) => `New categories: ${names}`, (names: string) => `新增分类：${names}`],
});

/** The buttons that import and export dishes. */
export function DishSheets() {
  const { id: branchId } = useBranch();
  const { money } = useFormat();
  const [importing, setImporting] = useState(false);
  const link = (template: boolean) => async (format: SheetFormat) =>
    (await ask(DishExportDocument, { branchId, format, template })).dishExport;
  return (
    <>
      <Button icon={<UploadOutlined aria-hidden />} onClick={() => setImporting(true)}>
        {words.import}
      </Button>
      <ExportButton link={link(false)} />
      {importing && (
        <ImportDialog
          title={t.title}
          onClose={() => setImporting(false)}
          run={(sheet) => mutate(DishImportDocument, { branchId, ...sheet })}
          preview={({ import: report }) =>
            report && (
              <>
                {report.newCategories.length > 0 && (
                  <Alert type="info" showIcon title={t.newCategories(listOf(report.newCategories))} />
                )}
                <ImportRows
                  report={report}
                  columns={[
                    { title: words.name, dataIndex: "name" },
                    { title: item.category, dataIndex: "category" },
                    { title: item.price, align: "right", render: (_, { price }) => money(price) },
                  ]}
                />
              </>
            )
          }
        >
          <Flex gap={16} align="center" justify="space-between">
            <span className="muted">{t.help}</span>
            <ExportButton link={link(true)}>{t.template}</ExportButton>
          </Flex>
        </ImportDialog>
      )}
    </>
  );
}
