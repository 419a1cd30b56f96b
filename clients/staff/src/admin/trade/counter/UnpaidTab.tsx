import { Flex, Input } from "antd";
import { useState } from "react";
import { texts } from "../../../shared/i18n";
import { words } from "../../../shared/words";
import { OrderTable, useOrderList } from "../orders/OrderTable";
import { searchFilter, searchTexts } from "../orders/search";

const t = texts({ none: ["Every order is paid.", "所有订单均已付清。"] });

export function UnpaidTab() {
  const [search, setSearch] = useState("");
  const list = useOrderList({ ...searchFilter(search), unpaid: true });
  return (
    <Flex vertical gap={16}>
      <Input.Search
        autoFocus
        allowClear
        aria-label={words.search}
        placeholder={searchTexts.hint}
        onSearch={(text) => setSearch(text)}
        // So that the next scan replaces this one.
        onPressEnter={({ currentTarget }) => currentTarget.select()}
        style={{ maxWidth: 460 }}
      />
      <OrderTable list={list} prefer="RECORD_CASH" empty={search ? searchTexts.none : t.none} />
    </Flex>
  );
}
