import { useQuery } from "@apollo/client/react";
import { Button, type TableColumnsType } from "antd";
import { useState } from "react";
import { useNavigate } from "react-router";
import type { BranchInput } from "../../schema.graphql";
import { listOf, texts } from "../../shared/i18n";
import { fulfilmentLabels, mealPeriodLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { send } from "../kit/actions";
import { AddButton, RowButton } from "../kit/buttons";
import { FormDialog } from "../kit/FormDialog";
import { Page } from "../kit/Page";
import { PagedTable, usePaging } from "../kit/tables";
import { useFormat } from "../kit/useFormat";
import { place, useRestaurant, useScope } from "../shell/scope";
import { type BranchRowFragment as Branch, BranchCreateDocument, BranchesDocument } from "./branches.graphql";
import { BranchFields, fieldWords, ManagerFields } from "./fields";
import { OpenSwitch } from "./OpenSwitch";
import { RestaurantDialog, restaurantWords } from "./RestaurantDialogs";

const t = texts({
  title: ["Branches", "门店"],
  intro: [
    "A branch is a place that serves meals, with its own menu, hours and kitchen.",
    "门店是实际供餐的地点，有各自的菜单、营业时间和后厨。",
  ],
  add: ["New branch", "新建门店"],
  empty: ["No branches yet. Add one to start taking orders.", "还没有门店，新建后即可开始接单。"],
  hours: ["Hours", "营业时间"],
  ways: ["Ways to eat", "就餐方式"],
  settings: ["Settings", "设置"],
  manager: [
    "Its manager can do everything in this branch. It starts open all day; set its hours under Branch settings.",
    "门店负责人拥有本门店的全部权限。新门店默认全天营业，可在“门店设置”中调整。",
  ],
});

function NewBranchDialog({ onClose }: { onClose(): void }) {
  const restaurantId = useRestaurant().id;
  const { timeZone } = useFormat();
  return (
    <FormDialog
      title={t.add}
      initialValues={{ timeZone }}
      submit={({ address, phone, ...input }: BranchInput) =>
        send(BranchCreateDocument, {
          restaurantId,
          input: { ...input, address: address || null, phone: phone || null },
        })
      }
      onDone={({ branch }) => place.set(branch?.id)}
      onClose={onClose}
    >
      <BranchFields />
      <ManagerFields>{t.manager}</ManagerFields>
    </FormDialog>
  );
}

export default function BranchesPage() {
  const restaurantId = useRestaurant().id;
  const { viewer } = useScope();
  const navigate = useNavigate();
  const paging = usePaging();
  // Not cached, since the settings read more of the same hours, which have no id to merge by.
  const query = useQuery(BranchesDocument, {
    variables: { restaurantId, ...paging.variables },
    fetchPolicy: "no-cache",
  });
  const restaurant = query.data?.restaurant;
  const [dialog, setDialog] = useState<"branch" | "restaurant">();
  const close = () => setDialog(undefined);

  function showSettings({ id }: Branch): void {
    place.set(id);
    void navigate("/settings");
  }

  const columns: TableColumnsType<Branch> = [
    {
      title: words.name,
      render: (_, { name, address, phone }) => (
        <>
          <strong>{name}</strong>
          <div className="muted">{[address, phone].filter(Boolean).join(" · ")}</div>
        </>
      ),
    },
    {
      title: t.hours,
      render: (_, { mealHours }) =>
        [...new Set(mealHours.map((meal) => `${mealPeriodLabels[meal.period]} ${meal.opensAt}–${meal.closesAt}`))].map(
          (line) => (
            <div key={line} style={{ whiteSpace: "nowrap" }}>
              {line}
            </div>
          ),
        ),
    },
    { title: fieldWords.timeZone, dataIndex: "timeZone" },
    { title: t.ways, render: (_, { fulfilments }) => listOf(fulfilments.map((way) => fulfilmentLabels[way])) },
    { title: words.status, render: (_, branch) => <OpenSwitch branch={branch} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, branch) => <RowButton onClick={() => showSettings(branch)}>{t.settings}</RowButton>,
    },
  ];

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={
        <>
          <Button disabled={!restaurant} onClick={() => setDialog("restaurant")}>
            {restaurantWords.edit}
          </Button>
          {viewer.isManager && <AddButton onClick={() => setDialog("branch")}>{t.add}</AddButton>}
        </>
      }
    >
      <PagedTable
        query={query}
        paging={paging}
        connection={(data) => data.branches}
        columns={columns}
        empty={t.empty}
      />
      {dialog === "branch" && <NewBranchDialog onClose={close} />}
      {dialog === "restaurant" && restaurant && <RestaurantDialog restaurant={restaurant} onClose={close} />}
    </Page>
  );
}
