import dayjs from "dayjs";
import type { Weekday } from "../../schema.graphql";
import { listOf, optionsOf } from "../../shared/i18n";
import { weekdayLabels } from "../../shared/labels";
import { formatDate } from "../../shared/time";
import { useBranch } from "../shell/scope";
import type { ChosenDay } from "./CalendarDialogs";
import type { CalendarDayFragment } from "./calendar.graphql";
import { t } from "./calendarTexts";
import { datesBetween, daysSinceMonday } from "./dates";

const WEEK = optionsOf(weekdayLabels);

interface Props {
  /** Its first day. */
  first: string;
  weekdays: Weekday[];
  specialDays: CalendarDayFragment[];
  onChoose(day: ChosenDay): void;
}

export function Month({ first, weekdays, specialDays, onChoose }: Props) {
  const { today } = useBranch();
  const start = dayjs(first);
  const dates = datesBetween(first, start.endOf("month").format("YYYY-MM-DD"));
  const names = new Set(specialDays.flatMap(({ date, name }) => (name && dates.includes(date) ? name : [])));
  return (
    <section className="panel month">
      <h2>
        {start.format("MMMM")}
        <span className="muted">{listOf([...names])}</span>
      </h2>
      <div className="month-days">
        {WEEK.map(({ value }, index) => (
          <span key={value} aria-hidden className="muted">
            {start.day(index + 1).format("dd")}
          </span>
        ))}
        {dates.map((date, index) => {
          const column = daysSinceMonday(date);
          const usuallyWorked = weekdays.some((day) => day === WEEK[column]?.value);
          const special = specialDays.find((day) => day.date === date);
          const kind = special && (special.working ? "workday" : "holiday");
          const label = listOf([
            formatDate(date),
            ...(kind ? [t[kind]] : []),
            ...(special?.name ? [special.name] : []),
          ]);
          return (
            <button
              key={date}
              type="button"
              className={kind ? `day-${kind}` : usuallyWorked ? undefined : "day-rest"}
              style={{ gridColumn: column + 1 }}
              data-mark={kind && t[`${kind}Mark`]}
              title={label}
              aria-label={label}
              aria-current={date === today ? "date" : undefined}
              onClick={() => onChoose({ date, special, usuallyWorked })}
            >
              {index + 1}
            </button>
          );
        })}
      </div>
    </section>
  );
}
