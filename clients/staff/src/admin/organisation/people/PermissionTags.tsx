import { Flex } from "antd";
import type { Permission } from "../../../schema.graphql";
import { permissionLabels } from "../../../shared/labels";
import { words } from "../../../shared/words";
import { StatusTag } from "../../kit/StatusTag";

export function PermissionTags({ permissions }: { permissions: readonly Permission[] }) {
  if (permissions.length === 0) return <span className="muted">{words.none}</span>;
  return (
    <Flex gap={6} wrap>
      {permissions.map((permission) => (
        <StatusTag key={permission}>{permissionLabels[permission]}</StatusTag>
      ))}
    </Flex>
  );
}
