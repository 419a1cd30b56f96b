import Taro from "@tarojs/taro";
import { type Platform, REQUEST_TIMEOUT_MS } from "./types";

/** WeChat reports giving up as a failure. */
function unlessCancelled<Value>(instead: Value): (error: TaroGeneral.CallbackResult) => Value {
  return (error) => {
    if (/cancel/.test(error.errMsg)) return instead;
    throw error;
  };
}

export const platform: Platform = {
  miniProgram: true,
  wechatApp: "MINI_PROGRAM",
  start() {},
  language: () => Taro.getAppBaseInfo().language,
  origin: () => SERVER_ORIGIN,

  onResume(listener) {
    const online = ({ isConnected }: { isConnected: boolean }) => isConnected && listener();
    Taro.onAppShow(listener);
    Taro.onNetworkStatusChange(online);
    return () => {
      Taro.offAppShow(listener);
      Taro.offNetworkStatusChange(online);
    };
  },

  async post(path, header, data) {
    const url = SERVER_ORIGIN + path;
    const options = { url, header, data, dataType: "text", timeout: REQUEST_TIMEOUT_MS };
    const reply = await Taro.request<string>({ ...options, method: "POST" });
    return { status: reply.statusCode, body: reply.data, date: reply.header.Date ?? reply.header.date };
  },

  connect(path, protocol, events) {
    const task = Taro.connectSocket({ url: SERVER_ORIGIN.replace(/^http/, "ws") + path, protocols: [protocol] });
    const withSocket = (act: (socket: Taro.SocketTask) => void) => void task.then(act, () => events.closed());
    withSocket((socket) => {
      socket.onOpen(events.opened);
      socket.onMessage(({ data }) => events.received(String(data)));
      socket.onClose(({ code }) => events.closed(code));
      socket.onError(() => events.closed());
    });
    return {
      send: (data) => withSocket((socket) => socket.send({ data })),
      close: () => withSocket((socket) => socket.close({})),
    };
  },

  describePage: (title) => void Taro.setNavigationBarTitle({ title }),
  wechatCode: () =>
    Taro.login().then(
      ({ code }) => code,
      () => null,
    ),

  wechatPay: ({ timeStamp, nonceStr, package: prepay, paySign }) =>
    Taro.requestPayment({ timeStamp, nonceStr, package: prepay, paySign, signType: "RSA" }).then(
      () => true,
      unlessCancelled(false),
    ),

  // Taro's type also demands the list of another platform.
  allowMessage: (id) =>
    Taro.requestSubscribeMessage({ tmplIds: [id], entityIds: [] }).then(
      (answers) => Object.entries(answers).some(([template, answer]) => template === id && answer === "accept"),
      () => false,
    ),

  scan: () => Taro.scanCode({ scanType: ["qrCode"] }).then(({ result }) => result, unlessCancelled(null)),

  async locate() {
    const { latitude, longitude } = await Taro.chooseLocation({});
    return { latitude: Number(latitude), longitude: Number(longitude) };
  },

  async copy(data) {
    await Taro.setClipboardData({ data });
  },

  // A mini-program cannot save a file where its owner would find it, but can send it to a chat, their own included.
  async download(path, fileName) {
    const { tempFilePath } = await Taro.downloadFile({ url: SERVER_ORIGIN + path });
    // Sending must follow a tap, which the dialog provides.
    const { confirm } = await Taro.showModal({ content: fileName });
    if (confirm) await Taro.shareFileMessage({ filePath: tempFilePath, fileName }).catch(unlessCancelled(null));
  },
};
