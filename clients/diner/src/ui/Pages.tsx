import { type ReactNode, useState } from "react";
import { useQuery } from "@/api/hooks";
import type { Operation } from "@/api/operation";
import type { MoreFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { Button } from "./elements";
import { Waiting } from "./feedback";

interface PagesProps<Data, Variables, Node> {
  query: Operation<Data, Variables>;
  variables(after: string | null): NoInfer<Variables>;
  list(data: Data): { nodes: Node[]; pageInfo: MoreFragment } | null | undefined;
  item(node: Node): ReactNode;
  empty: ReactNode;
  anonymous?: boolean;
  after?: string | null;
}

/** A list that grows a page at a time. Each page starts where the one before it now ends, so a refresh leaves no gap. */
export function Pages<Data, Variables, Node>(props: PagesProps<Data, Variables, Node>): ReactNode {
  const { query, variables, list, item, empty, anonymous, after = null } = props;
  const page = useQuery(query, variables(after), { anonymous, keepPrevious: true });
  const [wantsMore, setWantsMore] = useState(false);
  if (!page.data) return <Waiting on={page} />;
  const connection = list(page.data);
  if (!connection?.nodes.length) return after ? null : empty;
  const { hasNextPage, endCursor } = connection.pageInfo;
  return (
    <>
      {connection.nodes.map(item)}
      {hasNextPage && wantsMore && <Pages {...props} after={endCursor} />}
      {hasNextPage && !wantsMore && (
        <Button className="button quiet" onPress={() => setWantsMore(true)}>
          {t("Show more", "加载更多")}
        </Button>
      )}
    </>
  );
}
