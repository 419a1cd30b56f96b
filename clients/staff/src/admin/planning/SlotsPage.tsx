import { PlusOutlined, ScissorOutlined } from "@ant-design/icons";
import { useQuery, useSubscription } from "@apollo/client/react";
import { Button, Flex, Switch, type TableColumnsType, Tabs } from "antd";
import { useState } from "react";
import type { MealPeriod } from "../../schema.graphql";
import { mealPeriodLabels } from "../../shared/labels";
import { formatDay } from "../../shared/time";
import { words } from "../../shared/words";
import { send, useAction } from "../kit/actions";
import { RowButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { StatusTag } from "../kit/StatusTag";
import { Loaded } from "../kit/states";
import { DataTable } from "../kit/tables";
import { useBranch } from "../shell/scope";
import { useMeals } from "./meals";
import { SlotDialog, type SlotTask } from "./SlotDialog";
import { type SlotRowFragment as Slot, SlotPlacesDocument, SlotsDocument, SlotUpdateDocument } from "./slots.graphql";
import { t } from "./slotTexts";

const span = (from: string, to: string) => `${from.slice(0, 5)} – ${to.slice(0, 5)}`;

function BookableSwitch({ slot: { id, enabled, startsAt, endsAt } }: { slot: Slot }) {
  const { run, busy } = useAction();
  return (
    <Switch
      size="small"
      aria-label={`${t.bookable}: ${span(startsAt, endsAt)}`}
      checked={enabled}
      loading={busy}
      onChange={(enabled) => run(() => send(SlotUpdateDocument, { id, input: { enabled } }))}
    />
  );
}

interface Props {
  period: MealPeriod;
  slots: Slot[];
  /** Where this is the meal being served, or the next. */
  date?: string;
  hours?: { opensAt: string; closesAt: string };
}

function MealSlots({ period, slots, date, hours }: Props) {
  const { id: branchId, today } = useBranch();
  const [task, setTask] = useState<SlotTask>();
  const places = useSubscription(SlotPlacesDocument, {
    variables: { branchId, meal: { date: date ?? today, period } },
    skip: !date,
    fetchPolicy: "no-cache",
  }).data?.pickupSlotsUpdated;

  // In a meal that runs past midnight, the small hours come last.
  const afterMidnight = ({ startsAt }: Slot) => Number(startsAt < (hours?.opensAt ?? ""));
  const rows = slots.toSorted((a, b) => afterMidnight(a) - afterMidnight(b));

  const columns: TableColumnsType<Slot> = [
    { title: t.window, render: (_, { startsAt, endsAt }) => <strong>{span(startsAt, endsAt)}</strong> },
    { title: t.capacity, dataIndex: "capacity" },
    {
      title: date && t.left(formatDay(date)),
      hidden: !date,
      render: (_, { id }) => {
        const left = places?.find(({ slot }) => slot.id === id)?.placesLeft;
        return left === 0 ? <StatusTag tone="error">{t.full}</StatusTag> : (left ?? "–");
      },
    },
    { title: t.bookable, render: (_, slot) => <BookableSwitch slot={slot} /> },
    {
      title: words.actions,
      align: "right",
      render: (_, slot) => <RowButton onClick={() => setTask({ period, slot })}>{words.edit}</RowButton>,
    },
  ];

  return (
    <Flex vertical gap={12}>
      {hours && (
        <Flex gap={8} align="center" wrap>
          <span className="muted" style={{ flex: 1 }}>
            {`${mealPeriodLabels[period]} ${span(hours.opensAt, hours.closesAt)}`}
          </span>
          <Button icon={<PlusOutlined aria-hidden />} onClick={() => setTask({ period })}>
            {t.add}
          </Button>
          <Button
            type="primary"
            icon={<ScissorOutlined aria-hidden />}
            onClick={() => setTask({ period, whole: { startsAt: hours.opensAt, endsAt: hours.closesAt } })}
          >
            {t.generate}
          </Button>
        </Flex>
      )}
      <DataTable rows={rows} columns={columns} empty={t.empty} />
      {task && <SlotDialog {...task} onClose={() => setTask(undefined)} />}
    </Flex>
  );
}

export default function SlotsPage() {
  const { query: meals, periods, hours, current } = useMeals();
  const query = useQuery(SlotsDocument, { variables: { branchId: useBranch().id } });
  const slots = query.data?.pickupSlots ?? [];
  // A meal that has lost its hours may still have slots.
  const tabs = [...new Set([...periods, ...slots.map(({ period }) => period)])].map((period) => ({
    key: period,
    label: mealPeriodLabels[period],
    children: (
      <MealSlots
        period={period}
        slots={slots.filter((slot) => slot.period === period)}
        date={current?.period === period ? current.date : undefined}
        hours={hours.find((each) => each.period === period)}
      />
    ),
  }));
  return (
    <Page title={t.title} intro={t.intro}>
      <Loaded query={meals}>
        {() => <Loaded query={query}>{() => <Tabs defaultActiveKey={current?.period} items={tabs} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
