import { texts } from "../../shared/i18n";

export const t = texts({
  title: ["Calendar", "工作日历"],
  intro: [
    "The days on which your diners work. Meal hours and daily subsidy go by it. Click a day to change it.",
    "顾客的上班日期，供餐时间和每日补贴以此为准。点击日期即可修改。",
  ],
  before: ["The year before", "上一年"],
  after: ["The year after", "下一年"],
  usualDays: ["Usual working days", "常规工作日"],
  weekdayIs: [(days: string) => `Usual working days: ${days}`, (days: string) => `常规工作日：${days}`],
  change: ["Change", "修改"],
  holiday: ["Holiday", "放假"],
  workday: ["Make-up workday", "调休上班"],
  holidayMark: ["off", "休"],
  workdayMark: ["work", "班"],
  usual: ["As its weekday", "按常规"],
  restDay: ["Usual day off", "常规休息日"],
  days: ["Days", "日期"],
  kind: ["These are", "安排"],
  name: ["What for", "名称"],
  changeDays: ["Holidays and make-up workdays", "放假与调休"],
  imported: [
    "This day was imported. Once you change it, no import overwrites it.",
    "该日期来自导入；修改后不会再被导入覆盖。",
  ],
  unknown: [
    (year: number) => `The holidays of ${year} have not been entered, so it goes by weekdays alone.`,
    (year: number) => `尚未录入 ${year} 年的节假日，目前仅按星期判断。`,
  ],
  known: ["Mark as complete", "已全部录入"],
  importTitle: ["Import holidays", "导入节假日"],
  importHelp: [
    "One year's JSON file from the holiday-cn project, such as 2027.json. It replaces an earlier import of that year, and keeps the days that staff entered.",
    "使用 holiday-cn 项目的年度 JSON 文件，如 2027.json。它会替换该年此前导入的内容，手动录入的日期不受影响。",
  ],
  choose: ["Choose a file", "选择文件"],
  json: ["The file's text", "文件内容"],
  done: ["Imported", "导入完成"],
});
