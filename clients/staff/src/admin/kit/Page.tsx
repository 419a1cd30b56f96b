import { Flex } from "antd";
import type { ReactNode } from "react";

interface Props {
  title: ReactNode;
  /** A sentence on what the page is for. */
  intro?: ReactNode;
  actions?: ReactNode;
  filters?: ReactNode;
  children: ReactNode;
}

export function Page({ title, intro, actions, filters, children }: Props) {
  return (
    <div className="page">
      <Flex justify="space-between" align="start" gap={12} wrap>
        <div>
          <h1>{title}</h1>
          {intro && <p className="page-intro">{intro}</p>}
        </div>
        {actions && (
          <Flex className="no-print" gap={8} wrap>
            {actions}
          </Flex>
        )}
      </Flex>
      {filters && (
        <Flex className="no-print" gap={8} align="center" wrap>
          {filters}
        </Flex>
      )}
      {children}
    </div>
  );
}
