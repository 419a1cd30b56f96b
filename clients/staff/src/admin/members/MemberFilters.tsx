import { Select } from "antd";
import type { MemberFilter } from "../../schema.graphql";
import { optionsOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { SearchBox } from "../kit/SearchBox";
import { memberWords as m, memberStatuses } from "./memberTexts";
import { useChoices } from "./useChoices";

const t = texts({ search: ["Number, name or phone", "编号、姓名或电话"] });

const ACTIVATION = [
  { value: "yes", label: m.activated },
  { value: "no", label: m.notActivated },
];

const look = (label: string) => ({
  "aria-label": label,
  placeholder: label,
  allowClear: true,
  popupMatchSelectWidth: false,
  style: { width: 150 },
});

export function MemberFilters({ filter, narrow }: { filter: MemberFilter; narrow(change: MemberFilter): void }) {
  const { departments, groups } = useChoices();
  return (
    <>
      <SearchBox placeholder={t.search} onSearch={(search) => narrow({ search: search || undefined })} />
      <Select
        {...look(m.department)}
        showSearch
        options={departments}
        value={filter.department}
        onChange={(department) => narrow({ department })}
      />
      <Select
        {...look(m.group)}
        options={groups}
        value={groups && filter.groupId}
        onChange={(groupId) => narrow({ groupId })}
      />
      <Select
        {...look(words.status)}
        options={optionsOf(memberStatuses)}
        value={filter.status}
        onChange={(status) => narrow({ status })}
      />
      <Select<string | undefined>
        {...look(m.account)}
        options={ACTIVATION}
        onChange={(answer) => narrow({ activated: answer ? answer === "yes" : undefined })}
      />
    </>
  );
}
