import { Button, Flex, Table, type TableProps } from "antd";
import { type ReactNode, useState } from "react";
import { texts } from "../../shared/i18n";
import type { Connection } from "../../shared/pages";
import { Loaded, Nothing, type QueryState } from "./states";

const t = texts({
  previous: ["Previous", "上一页"],
  next: ["Next", "下一页"],
  page: [(page: number) => `Page ${page}`, (page: number) => `第 ${page} 页`],
  total: [(count: number) => `${count} in all`, (count: number) => `共 ${count} 条`],
});

type Common<Row> = Omit<TableProps<Row>, "dataSource" | "locale"> & { empty?: ReactNode };

/** A table of rows that are all at hand. They are keyed by `id` unless `rowKey` says otherwise. */
export function DataTable<Row extends object>({ rows, empty, ...table }: Common<Row> & { rows: readonly Row[] }) {
  return (
    <Table<Row>
      className="panel"
      rowKey="id"
      size="middle"
      pagination={false}
      scroll={rows.length > 0 ? { x: true } : undefined}
      dataSource={rows}
      locale={{ emptyText: <Nothing text={empty} /> }}
      {...table}
    />
  );
}

export interface Paging {
  /** For the query's variables. */
  variables: { first: number; after: string | null };
  cursors: string[];
  go(cursors: string[]): void;
}

/** Goes back to the first page whenever `filter` changes. */
export function usePaging(filter: unknown = null, first = 20): Paging {
  const key = JSON.stringify(filter);
  const [state, setState] = useState<{ key: string; cursors: string[] }>({ key, cursors: [] });
  if (state.key !== key) setState({ key, cursors: [] });
  const cursors = state.key === key ? state.cursors : [];
  return { variables: { first, after: cursors.at(-1) ?? null }, cursors, go: (to) => setState({ key, cursors: to }) };
}

export function Pager({ paging: { cursors, go }, page }: { paging: Paging; page?: Connection<unknown> | null }) {
  const next = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  return (
    <Flex className="no-print" justify="end" align="center" gap={12}>
      {!!page?.totalCount && <span className="muted">{t.total(page.totalCount)}</span>}
      {(next || cursors.length > 0) && (
        <>
          <Button disabled={cursors.length === 0} onClick={() => go(cursors.slice(0, -1))}>
            {t.previous}
          </Button>
          <span>{t.page(cursors.length + 1)}</span>
          <Button disabled={!next} onClick={() => next && go([...cursors, next])}>
            {t.next}
          </Button>
        </>
      )}
    </Flex>
  );
}

interface Paged<Data, Row> {
  query: QueryState<Data>;
  paging: Paging;
  connection(data: Data): Connection<Row> | null | undefined;
}

export function PagedTable<Data, Row extends object>({
  query,
  paging,
  connection,
  ...table
}: Paged<Data, Row> & Common<Row>) {
  const page = query.data === undefined ? undefined : connection(query.data);
  return (
    <Flex vertical gap={12}>
      <Loaded query={query}>{() => <DataTable rows={page?.nodes ?? []} {...table} />}</Loaded>
      <Pager paging={paging} page={page} />
    </Flex>
  );
}
