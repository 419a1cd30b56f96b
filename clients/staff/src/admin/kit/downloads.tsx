import { DownloadOutlined } from "@ant-design/icons";
import { Button, Dropdown } from "antd";
import type { ReactNode } from "react";
import type { SheetFormat } from "../../schema.graphql";
import { texts } from "../../shared/i18n";
import type { Payload } from "../../shared/mutate";
import { words } from "../../shared/words";
import { useAction } from "./actions";

const t = texts({ missing: ["There is nothing to download.", "没有可下载的内容。"] });

type Link = Promise<{ url: string } | null | undefined>;

/** Saves the file behind an export's signed link. Run it with `useAction` or `ActionButton`. */
export async function download(link: Link): Promise<Payload> {
  const url = (await link)?.url;
  if (!url) return { userErrors: [{ code: "NOT_FOUND", message: t.missing, field: null, cell: null }] };
  // The server's public address may not be the one by which this browser reached it.
  const { pathname, search } = new URL(url, location.href);
  Object.assign(document.createElement("a"), { href: pathname + search, download: "" }).click();
  return { userErrors: [] };
}

const FORMATS: { key: SheetFormat; label: string }[] = [
  { key: "XLSX", label: "Excel (.xlsx)" },
  { key: "CSV", label: "CSV" },
];

export function ExportButton({
  link,
  children = words.export,
}: {
  link(format: SheetFormat): Link;
  children?: ReactNode;
}) {
  const { run, busy } = useAction();
  const items = FORMATS.map((format) => ({ ...format, onClick: () => run(() => download(link(format.key))) }));
  return (
    <Dropdown menu={{ items }} trigger={["click"]}>
      <Button icon={<DownloadOutlined aria-hidden />} loading={busy}>
        {children}
      </Button>
    </Dropdown>
  );
}
