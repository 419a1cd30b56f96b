import type { ConfigProviderProps } from "antd";
import english from "antd/es/locale/en_GB";
import chinese from "antd/es/locale/zh_CN";
import dayjs from "dayjs";
import "dayjs/locale/en-gb";
import "dayjs/locale/zh-cn";
import { language, texts } from "../../shared/i18n";

const t = texts({ required: ["This is required.", "此项必填。"] });
const muted = "#5b6472";

dayjs.locale(language === "en" ? "en-gb" : "zh-cn");

/** Every colour of text is darker than Ant Design's own, to reach a contrast of 4.5. */
export const appearance: ConfigProviderProps = {
  locale: language === "en" ? english : chinese,
  button: { autoInsertSpace: false },
  form: { validateMessages: { required: t.required, whitespace: t.required } },
  theme: {
    token: {
      colorPrimary: "#2f5d9e",
      colorPrimaryHover: "#3c6db3",
      colorPrimaryBg: "#eaf0f9",
      colorPrimaryBgHover: "#dde7f5",
      colorInfo: "#2f5d9e",
      colorInfoBg: "#eaf0f9",
      colorInfoBorder: "#c3d3ea",
      colorLink: "#2f5d9e",
      colorLinkHover: "#1f4478",
      colorSuccess: "#1e7145",
      colorSuccessBg: "#e8f5ed",
      colorSuccessBorder: "#b7dcc5",
      colorWarning: "#8f5400",
      colorWarningBg: "#fff4de",
      colorWarningBorder: "#efd29a",
      colorError: "#b9291f",
      colorErrorHover: "#c9382d",
      colorErrorBg: "#fdeeec",
      colorErrorBorder: "#f1c0ba",
      colorText: "#1c2430",
      colorTextSecondary: muted,
      colorTextTertiary: muted,
      colorTextDescription: muted,
      colorTextPlaceholder: "#6b7380",
      colorBorder: "#c9ced6",
      colorBorderSecondary: "#e3e6eb",
      colorBgLayout: "#f4f5f7",
      borderRadius: 8,
      controlHeight: 34,
      motion: !matchMedia("(prefers-reduced-motion: reduce)").matches,
      fontFamily: 'system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
    },
    components: {
      Button: { primaryShadow: "none", defaultShadow: "none", dangerShadow: "none" },
      Form: { itemMarginBottom: 18, verticalLabelPadding: "0 0 4px" },
      Menu: { itemHeight: 36, subMenuItemBg: "transparent", activeBarBorderWidth: 0 },
      Table: { headerBg: "#f9fafb", headerColor: muted, cellPaddingInlineMD: 12, cellPaddingBlockMD: 10 },
    },
  },
};
