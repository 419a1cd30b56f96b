import { useQuery } from "@apollo/client/react";
import { Flex, type TableColumnsType } from "antd";
import { useState } from "react";
import { useNavigate } from "react-router";
import { listOf, texts } from "../../shared/i18n";
import { words } from "../../shared/words";
import { AddButton, RowButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { SearchBox } from "../kit/SearchBox";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { place, useScope } from "../shell/scope";
import { fieldWords } from "./fields";
import { NewRestaurantDialog, RestaurantDialog, restaurantWords } from "./RestaurantDialogs";
import { type RestaurantRowFragment as Restaurant, RestaurantsDocument } from "./restaurants.graphql";

const t = texts({
  title: ["Restaurants", "餐厅"],
  intro: [
    "Each restaurant is a business of its own, with its own branches, staff, members and money.",
    "每家餐厅独立经营，拥有各自的门店、员工、会员和账目。",
  ],
  branches: ["Branches", "门店"],
  since: ["Added", "创建时间"],
  empty: ["No restaurants yet. Add the first one.", "还没有餐厅，请先新建一家。"],
  noMatch: ["No restaurant has that name.", "没有找到匹配的餐厅。"],
});

export default function RestaurantsPage() {
  const { branches, can } = useScope();
  const format = useFormat();
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const paging = usePaging(text);
  const query = useQuery(RestaurantsDocument, { variables: { text: text || null, ...paging.variables } });
  const [adding, setAdding] = useState(false);
  const [editing, setEditing] = useState<Restaurant>();

  function showBranches({ id }: Restaurant): void {
    place.set(id);
    void navigate("/branches");
  }

  const columns: TableColumnsType<Restaurant> = [
    { title: words.name, render: (_, { name }) => <strong>{name}</strong> },
    { title: fieldWords.currency, dataIndex: "currency" },
    {
      title: t.branches,
      render: (_, { id }) =>
        listOf(branches.filter(({ restaurant }) => restaurant.id === id).map(({ name }) => name)) || (
          <span className="muted">{words.none}</span>
        ),
    },
    { title: t.since, render: (_, { created }) => created && format.dateTime(created.at) },
    {
      title: words.actions,
      align: "right",
      hidden: !can("MANAGE_BRANCHES"),
      render: (_, restaurant) => (
        <Flex justify="end">
          <RowButton onClick={() => showBranches(restaurant)}>{t.branches}</RowButton>
          <RowButton onClick={() => setEditing(restaurant)}>{words.edit}</RowButton>
        </Flex>
      ),
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={<AddButton onClick={() => setAdding(true)}>{restaurantWords.add}</AddButton>}
      filters={<SearchBox placeholder={words.name} onSearch={setText} />}
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.restaurants}
        columns={columns}
        empty={text ? t.noMatch : t.empty}
      />
      {adding && <NewRestaurantDialog onClose={() => setAdding(false)} />}
      {editing && <RestaurantDialog restaurant={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
