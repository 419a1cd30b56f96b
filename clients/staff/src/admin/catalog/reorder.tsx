import { ArrowDownOutlined, ArrowUpOutlined, HolderOutlined } from "@ant-design/icons";
import { Button, Flex, type TableColumnType } from "antd";
import { type HTMLAttributes, useRef } from "react";
import { texts } from "../../shared/i18n";
import type { Payload } from "../../shared/mutate";
import { useAction } from "../kit/actions";

const t = texts({
  order: ["Order", "排序"],
  up: [(name: string) => `Move ${name} up`, (name: string) => `上移${name}`],
  down: [(name: string) => `Move ${name} down`, (name: string) => `下移${name}`],
});

/** Lets a table's rows be dragged, or moved a place at a time. */
export function useReorder<Row extends { id: string; name: string }>(
  rows: readonly Row[],
  save: (ids: string[]) => Promise<Payload>,
) {
  const { run } = useAction();
  const dragged = useRef<string>(undefined);
  const ids = rows.map(({ id }) => id);
  const move = (id: string, to: number) => run(() => save(ids.filter((other) => other !== id).toSpliced(to, 0, id)));

  const column: TableColumnType<Row> = {
    title: t.order,
    width: 96,
    render: (_, { id, name }, index) => (
      <Flex align="center">
        <HolderOutlined aria-hidden className="muted" style={{ cursor: "grab", marginInlineEnd: 4 }} />
        <Button
          type="text"
          size="small"
          aria-label={t.up(name)}
          icon={<ArrowUpOutlined />}
          disabled={index === 0}
          onClick={() => move(id, index - 1)}
        />
        <Button
          type="text"
          size="small"
          aria-label={t.down(name)}
          icon={<ArrowDownOutlined />}
          disabled={index === rows.length - 1}
          onClick={() => move(id, index + 1)}
        />
      </Flex>
    ),
  };

  const onRow = ({ id }: Row): HTMLAttributes<HTMLElement> => ({
    draggable: true,
    onDragStart: () => {
      dragged.current = id;
    },
    onDragEnd: () => {
      dragged.current = undefined;
    },
    onDragOver: (event) => dragged.current && event.preventDefault(),
    onDrop: () => dragged.current && dragged.current !== id && move(dragged.current, ids.indexOf(id)),
  });

  return { column, onRow };
}
