import { webPath } from "@/shell/navigation";
import { type Platform, REQUEST_TIMEOUT_MS } from "./types";

/** WeChat's own browser provides it. */
declare const WeixinJSBridge: {
  invoke(name: string, input: object, done: (result: { err_msg: string }) => void): void;
};

const STATE = "canteen.wechat-state";
let returnedCode: string | null = null;

export const platform: Platform = {
  miniProgram: false,
  wechatApp: /MicroMessenger/i.test(navigator.userAgent) ? "SERVICE_ACCOUNT" : null,
  language: () => navigator.language,
  origin: () => location.origin,

  start() {
    const token = /^\/t\/([^/]+)/.exec(location.pathname)?.[1];
    const query = new URLSearchParams(location.search);
    if (query.has("state")) {
      // A code that this browser did not ask for would sign the diner in as someone else.
      if (query.get("state") === sessionStorage.getItem(STATE)) returnedCode = query.get("code");
      sessionStorage.removeItem(STATE);
      history.replaceState(null, "", webPath("sign-in", returnedCode ? { wechat: "back" } : {}));
    } else if (token) {
      history.replaceState(null, "", webPath("scan", { token }));
    }
  },

  onResume(listener) {
    const ifVisible = () => document.hidden || listener();
    document.addEventListener("visibilitychange", ifVisible);
    window.addEventListener("online", listener);
    return () => {
      document.removeEventListener("visibilitychange", ifVisible);
      window.removeEventListener("online", listener);
    };
  },

  async post(path, headers, body) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REQUEST_TIMEOUT_MS);
    try {
      const reply = await fetch(path, { method: "POST", headers, body, signal: abort.signal });
      return { status: reply.status, body: await reply.text(), date: reply.headers.get("date") };
    } finally {
      clearTimeout(timer);
    }
  },

  connect(path, protocol, events) {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path, protocol);
    socket.onopen = events.opened;
    socket.onmessage = ({ data }) => events.received(String(data));
    socket.onclose = ({ code }) => events.closed(code);
    return socket;
  },

  describePage(title, language) {
    document.title = title;
    document.documentElement.lang = language;
  },

  async wechatCode() {
    const code = returnedCode;
    returnedCode = null;
    return code;
  },

  async authorize(urlFor) {
    const state = crypto.getRandomValues(new Uint32Array(4)).join("");
    sessionStorage.setItem(STATE, state);
    location.assign(await urlFor(state));
  },

  wechatPay: (checkout) =>
    new Promise((resolve, reject) => {
      WeixinJSBridge.invoke("getBrandWCPayRequest", checkout, ({ err_msg }) =>
        err_msg.endsWith(":fail") ? reject(new Error(err_msg)) : resolve(err_msg.endsWith(":ok")),
      );
    }),

  leaveFor: (url) => location.assign(url),

  locate: () =>
    new Promise((resolve, reject) => {
      navigator.geolocation.getCurrentPosition(
        ({ coords: { latitude, longitude } }) => resolve({ latitude, longitude }),
        reject,
        { timeout: REQUEST_TIMEOUT_MS },
      );
    }),

  copy: async (text) => navigator.clipboard.writeText(text),

  async download(href, download) {
    Object.assign(document.createElement("a"), { href, download }).click();
  },
};
