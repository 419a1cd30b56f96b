import { LeftOutlined, RightOutlined, UploadOutlined } from "@ant-design/icons";
import { useQuery } from "@apollo/client/react";
import { Alert, Button, Flex } from "antd";
import { useState } from "react";
import { listOf } from "../../shared/i18n";
import { weekdayLabels } from "../../shared/labels";
import { words } from "../../shared/words";
import { ActionButton } from "../kit/actions";
import { RowButton } from "../kit/buttons";
import { Page } from "../kit/Page";
import { Loaded } from "../kit/states";
import { useBranch } from "../shell/scope";
import { type ChosenDay, DayDialog, HolidayImportDialog, useCalendarUpdate, WeekdaysDialog } from "./CalendarDialogs";
import { BranchCalendarDocument } from "./calendar.graphql";
import { t } from "./calendarTexts";
import { Month } from "./Month";
import "./calendar.css";

export default function CalendarPage() {
  const { id: branchId, today } = useBranch();
  const update = useCalendarUpdate();
  const [year, setYear] = useState(Number(today.slice(0, 4)));
  const [dialog, setDialog] = useState<ChosenDay | "weekdays" | "import">();
  const close = () => setDialog(undefined);
  const query = useQuery(BranchCalendarDocument, { variables: { branchId, year }, fetchPolicy: "no-cache" });
  const calendar = query.data?.branch?.calendar;
  const months = Array.from({ length: 12 }, (_, index) => `${year}-${String(index + 1).padStart(2, "0")}-01`);

  return (
    <Page
      title={t.title}
      intro={t.intro}
      actions={
        <Button icon={<UploadOutlined aria-hidden />} onClick={() => setDialog("import")}>
          {t.importTitle}
        </Button>
      }
      filters={
        <>
          <Button aria-label={t.before} icon={<LeftOutlined />} onClick={() => setYear(year - 1)} />
          <strong style={{ fontSize: 18 }}>{year}</strong>
          <Button aria-label={t.after} icon={<RightOutlined />} onClick={() => setYear(year + 1)} />
          {calendar && (
            <span style={{ flex: "1 1 auto", marginInlineStart: 12 }}>
              {t.weekdayIs(listOf(calendar.weekdays.map((day) => weekdayLabels[day])) || words.none)}
              <RowButton onClick={() => setDialog("weekdays")}>{t.change}</RowButton>
            </span>
          )}
          <Flex gap={8} className="month-key">
            <span className="day-rest">{t.restDay}</span>
            <span className="day-holiday">{t.holiday}</span>
            <span className="day-workday">{t.workday}</span>
          </Flex>
        </>
      }
    >
      {calendar?.unknownYears.map((knownYear) => (
        <Alert
          key={knownYear}
          type="warning"
          showIcon
          title={t.unknown(knownYear)}
          action={
            <ActionButton size="small" action={() => update({ knownYear })}>
              {t.known}
            </ActionButton>
          }
        />
      ))}
      <Loaded query={query}>
        {() => (
          <div className="months">
            {calendar && months.map((first) => <Month key={first} first={first} {...calendar} onChoose={setDialog} />)}
          </div>
        )}
      </Loaded>
      {typeof dialog === "object" && <DayDialog {...dialog} onClose={close} />}
      {dialog === "weekdays" && calendar && <WeekdaysDialog weekdays={calendar.weekdays} onClose={close} />}
      {dialog === "import" && <HolidayImportDialog onClose={close} />}
    </Page>
  );
}
