import { type ReactNode, useState } from "react";
import { useQuery } from "@/api/hooks";
import { useBranch } from "@/branches/context";
import { AddressesQuery } from "@/generated/operations";
import type { AddressFragment } from "@/generated/types";
import { t } from "@/lib/language";
import { Row, Tag } from "@/ui/layout";
import { AddressSheet } from "./AddressSheet";

export interface AddressChoice {
  loaded: boolean;
  all: AddressFragment[];
  /** The one that was chosen or, until then, the first that the branch delivers to. */
  id: string | undefined;
  choose(id: string): void;
}

export function useAddressChoice(wanted: boolean): AddressChoice {
  const branchId = useBranch().id;
  const { data } = useQuery(AddressesQuery, wanted ? { branchId } : null);
  const all = data?.viewer?.addresses ?? [];
  const [chosen, choose] = useState<string>();
  return {
    loaded: !!data,
    all,
    choose,
    id: wanted ? (chosen ?? (all.find(({ inRange }) => inRange !== false) ?? all[0])?.id) : undefined,
  };
}

export function OutOfRange({ address }: { address: AddressFragment }): ReactNode {
  if (address.inRange !== false) return null;
  return <Tag tone="warn">{address.location ? t("Out of range", "超出配送范围") : t("No location", "未定位")}</Tag>;
}

export function AddressPicker({ choice }: { choice: AddressChoice }): ReactNode {
  const [editing, setEditing] = useState<{ address?: AddressFragment } | null>(null);
  return (
    <>
      {choice.all.map((address) => (
        <Row
          key={address.id}
          icon="pin"
          title={address.text}
          detail={`${address.contactName} · ${address.phone}`}
          value={<OutOfRange address={address} />}
          pressed={address.id === choice.id}
          onPress={() => (address.inRange === false ? setEditing({ address }) : choice.choose(address.id))}
        />
      ))}
      <Row icon="plus" title={t("New address", "新增地址")} onPress={() => setEditing({})} />
      {editing && <AddressSheet {...editing} onSaved={choice.choose} onClose={() => setEditing(null)} />}
    </>
  );
}
