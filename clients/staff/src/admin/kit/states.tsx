import { Alert, Button, Empty, Skeleton } from "antd";
import type { ReactNode } from "react";
import { errorMessage } from "../../shared/errors";
import { texts } from "../../shared/i18n";
import { words } from "../../shared/words";

const t = texts({ nothing: ["Nothing here yet", "暂无内容"] });

export function Loading() {
  return (
    <div role="status" aria-label={words.loading} aria-busy>
      <Skeleton active title={false} paragraph={{ rows: 4 }} />
    </div>
  );
}

export function Nothing({ text = t.nothing, children }: { text?: ReactNode; children?: ReactNode }) {
  return (
    <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={text}>
      {children}
    </Empty>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => Promise<unknown> }) {
  // A retry that fails comes back as the query's next error.
  const again = retry && (
    <Button size="small" onClick={() => retry().catch(() => undefined)}>
      {words.retry}
    </Button>
  );
  return <Alert type="error" showIcon title={errorMessage(error)} action={again} />;
}

/** What `useQuery` returns. */
export interface QueryState<Data> {
  data: Data | undefined;
  error?: unknown;
  refetch(): Promise<unknown>;
}

/** Shows a query's data once there is some. If a reload fails, what was on the screen stays, with anything typed into it. */
export function Loaded<Data>({ query, children }: { query: QueryState<Data>; children: (data: Data) => ReactNode }) {
  const { data, error } = query;
  return (
    <>
      {error !== undefined && <Failure error={error} retry={() => query.refetch()} />}
      {data === undefined ? error === undefined && <Loading /> : children(data)}
    </>
  );
}
