import type { MerchantKind } from "../../../schema.graphql";
import { labels, texts } from "../../../shared/i18n";

export const t = texts({
  title: ["Payment accounts", "支付账户"],
  intro: [
    "The restaurant's own accounts with WeChat and Stripe. Keys are stored encrypted, and are never shown again.",
    "餐厅自有的微信和 Stripe 账户。密钥加密保存，保存后不再显示。",
  ],
  connect: ["Connect", "接入"],
  another: ["Use another account", "更换账户"],
  replaces: ["This takes the place of the present account for everything new.", "保存后，新的业务将改用此账户。"],
  renew: ["Renew keys", "更新密钥"],
  unconnected: ["Not connected", "未接入"],
  inUse: ["In use", "使用中"],
  off: ["Turned off", "已停用"],
  changed: [(by: string, at: string) => `Changed by ${by}, ${at}`, (by: string, at: string) => `${by} 修改于 ${at}`],
  callback: ["Callback address", "回调地址"],
  ready: ["“Ready” message", "取餐提醒"],
});

export const kinds = labels<MerchantKind>({
  WECHAT_PAY: ["WeChat Pay", "微信支付"],
  STRIPE: ["Stripe", "Stripe"],
  WECHAT_MINI_PROGRAM: ["WeChat mini-program", "微信小程序"],
  WECHAT_SERVICE_ACCOUNT: ["WeChat service account", "微信服务号"],
});

export const purposes = labels<MerchantKind>({
  WECHAT_PAY: [
    "Takes payments inside WeChat and by QR code. The callback address must be public HTTPS.",
    "用于微信内支付和扫码支付。回调地址须为公网 HTTPS。",
  ],
  STRIPE: [
    "Takes cards. In Stripe, add a webhook at the callback address for the checkout.session and refund events.",
    "用于银行卡支付。请在 Stripe 中为回调地址添加 Webhook，并订阅 checkout.session 和 refund 事件。",
  ],
  WECHAT_MINI_PROGRAM: [
    "Signs diners in from the mini-program, and tells them when an order is ready.",
    "用于顾客在小程序中登录，以及发送取餐提醒。",
  ],
  WECHAT_SERVICE_ACCOUNT: ["Signs diners in on pages opened inside WeChat.", "用于顾客在微信内的网页中登录。"],
});
