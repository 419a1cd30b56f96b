import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useEffect, useState } from "react";
import { defer, repeat, retry } from "rxjs";
import { client } from "../shared/client";
import { errorMessage } from "../shared/errors";
import { connection } from "../shared/socket";

const AGAIN = { delay: 3000 };

export interface Feed {
  /** False until the server has said how things stand, and again from any break until it says so anew. */
  live: boolean;
  /** Why the server ended it. */
  problem?: string;
}

/** Follows a subscription that starts with a snapshot, and starts it again however it ends. `take` must be stable. */
export function useFeed<Data>(
  query: TypedDocumentNode<Data, { branchId: string }>,
  branchId: string,
  take: (data: Data) => void,
): Feed {
  const [feed, setFeed] = useState<Feed>({ live: false });
  useEffect(() => {
    const options = { query, variables: { branchId }, fetchPolicy: "no-cache" } as const;
    const following = defer(() => client.subscribe<unknown, OperationVariables>(options))
      .pipe(retry(AGAIN), repeat(AGAIN))
      .subscribe(({ data, error }) => {
        if (error || !data) return setFeed({ live: false, problem: errorMessage(error) });
        take(data as Data);
        setFeed((before) => (before.live ? before : { live: true }));
      });
    const unwatch = connection.subscribe(() => connection.get() === "offline" && setFeed({ live: false }));
    return () => {
      following.unsubscribe();
      unwatch();
    };
  }, [query, branchId, take]);
  return feed;
}
