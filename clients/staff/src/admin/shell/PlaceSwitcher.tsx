import { Flex, Select } from "antd";
import { words } from "../../shared/words";
import { place, useScope } from "./scope";

interface Named {
  id: string;
  name: string;
}

function Choice({ label, chosen, among }: { label: string; chosen: Named; among: Named[] }) {
  if (among.length === 1) return <strong>{chosen.name}</strong>;
  return (
    <Select
      aria-label={label}
      value={chosen.id}
      options={among.map(({ id, name }) => ({ value: id, label: name }))}
      onChange={(id) => place.set(id)}
      showSearch={{ optionFilterProp: "label" }}
      popupMatchSelectWidth={false}
      style={{ minWidth: 150, maxWidth: "min(320px, 70vw)" }}
    />
  );
}

export function PlaceSwitcher() {
  const { restaurant, restaurants, branch, branches } = useScope();
  const siblings = branches.filter((each) => each.restaurant.id === restaurant?.id);
  return (
    <Flex align="center" gap={10} flex="auto" wrap>
      {restaurant && <Choice label={words.restaurant} chosen={restaurant} among={restaurants} />}
      {branch && (
        <>
          <span className="muted" aria-hidden>
            /
          </span>
          <Choice label={words.branch} chosen={branch} among={siblings} />
        </>
      )}
    </Flex>
  );
}
