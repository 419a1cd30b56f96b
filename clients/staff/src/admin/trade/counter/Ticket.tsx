import { MinusOutlined, PlusOutlined } from "@ant-design/icons";
import { Button, Flex, Typography } from "antd";
import { listOf, texts } from "../../../shared/i18n";
import { Nothing } from "../../kit/states";
import { useFormat } from "../../kit/useFormat";
import type { CounterQuoteQuery } from "./counter.graphql";
import type { SaleLine } from "./sale";

const t = texts({
  empty: ["Choose a dish to start.", "请选择菜品。"],
  fewer: [(name: string) => `One fewer ${name}`, (name: string) => `减少一份${name}`],
  more: [(name: string) => `One more ${name}`, (name: string) => `增加一份${name}`],
});

interface Props {
  lines: SaleLine[];
  quote: CounterQuoteQuery["quote"] | undefined;
  onMore(key: string, portions: number): void;
}

export function Ticket({ lines, quote, onMore }: Props) {
  const { money } = useFormat();
  if (lines.length === 0) return <Nothing text={t.empty} />;
  return (
    <ul>
      {lines.map(({ key, name, quantity }, index) => {
        const priced = quote?.lines[index];
        return (
          <li key={key}>
            <div>
              <strong>{name}</strong>
              <div className="muted">{listOf(priced?.optionNames ?? [])}</div>
              {priced?.problem && <Typography.Text type="danger">{priced.problem.message}</Typography.Text>}
            </div>
            <Flex align="center" gap={8}>
              <Button
                size="small"
                aria-label={t.fewer(name)}
                icon={<MinusOutlined />}
                onClick={() => onMore(key, -1)}
              />
              {quantity}
              <Button size="small" aria-label={t.more(name)} icon={<PlusOutlined />} onClick={() => onMore(key, 1)} />
            </Flex>
            <div style={{ textAlign: "right" }}>{typeof priced?.total === "number" && money(priced.total)}</div>
          </li>
        );
      })}
    </ul>
  );
}
