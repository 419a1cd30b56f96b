import type { PaperWidth, TicketLanguage } from "../../../schema.graphql";
import { labels, texts } from "../../../shared/i18n";

export const t = texts({
  title: ["Printers", "打印机"],
  intro: [
    "Each ESC/POS network printer gets a ticket for every order that reaches the kitchen.",
    "订单到达后厨时，每台 ESC/POS 网络打印机都会打印一张小票。",
  ],
  add: ["New printer", "添加打印机"],
  edit: ["Edit printer", "编辑打印机"],
  empty: ["No printers. The kitchen screen works without one.", "还没有打印机。不接打印机也可使用后厨屏。"],
  address: ["IP address", "IP 地址"],
  addressHint: [
    "Add the port if it is not 9100. The server must be able to reach it.",
    "端口不是 9100 时请一并填写。服务器须能访问该地址。",
  ],
  station: ["Kitchen station", "档口"],
  stationHint: [
    "It prints that station's dishes, and those of no station.",
    "打印该档口的菜品，以及未指定档口的菜品。",
  ],
  everyStation: ["Every station", "全部档口"],
  paper: ["Paper", "纸宽"],
  language: ["Ticket language", "小票语言"],
  enabled: ["Send tickets to it", "启用此打印机"],
  failing: ["Not printing", "打印失败"],
  waiting: [(n: number) => `${n} waiting`, (n: number) => `${n} 张待打印`],
  test: ["Print a test", "打印测试"],
  tested: [
    "Test ticket sent. If it does not print, the reason appears here.",
    "测试小票已发送。如未打印，此处会显示原因。",
  ],
  delete: [
    (name: string) => `Delete ${name}? Its waiting tickets are dropped.`,
    (name: string) => `确定删除“${name}”？待打印的小票将被丢弃。`,
  ],
});

export const papers = labels<PaperWidth>({ MM_80: ["80 mm", "80 毫米"], MM_58: ["58 mm", "58 毫米"] });

export const ticketLanguages = labels<TicketLanguage>({ CHINESE: ["Chinese", "中文"], ENGLISH: ["English", "英文"] });
