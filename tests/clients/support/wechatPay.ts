import { createHash, createSign, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

const MERCHANT = "1900000109";
const KEY_ID = "PUB_KEY_ID_01";
const BILL = "交易状态,商户订单号,订单金额,商户退款单号,申请退款金额,退款状态\n`SUCCESS,`STRANGER1,`12.34,`0,`0.00,`\n";

function keyPair() {
  return generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
}

/** A WeChat Pay at which every payment is ¥18 and paid, every refund is refused, and the bill has a stranger's line. */
export async function stubbornWechatPay() {
  const { publicKey, privateKey } = keyPair();

  function answer(path: string): [status: number, body: object] {
    const last = path.split("/").at(-1);
    if (last === "native") return [200, { code_url: "weixin://wxpay/test" }];
    if (last === "close") return [400, { code: "ORDERPAID" }];
    if (last === "refunds") return [400, { code: "TRADE_OVERDUE", message: "Too old to refund" }];
    if (last === "tradebill")
      return [200, { hash_value: createHash("sha1").update(BILL).digest("hex"), download_url: `${url}/file` }];
    if (path.includes("/refunds/")) return [404, { code: "RESOURCE_NOT_EXISTS" }];
    return [200, { mchid: MERCHANT, out_trade_no: last, trade_state: "SUCCESS", amount: { total: 1800 } }];
  }

  const listener = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", url);
    if (pathname === "/file") return void response.end(BILL);
    const [status, reply] = answer(pathname);
    const [body, timestamp] = [JSON.stringify(reply), Math.floor(Date.now() / 1000)];
    response.writeHead(status, {
      "wechatpay-serial": KEY_ID,
      "wechatpay-timestamp": timestamp,
      "wechatpay-nonce": "nonce",
      "wechatpay-signature": createSign("sha256").update(`${timestamp}\nnonce\n${body}\n`).sign(privateKey, "base64"),
    });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close());
  const url: string = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;

  const credentials = {
    merchantId: MERCHANT,
    appId: "wx1234567890abcdef",
    certificateSerial: "5157F09EFDC096DE15EBE81A47057A7232F1B8E1",
    privateKey: keyPair().privateKey,
    apiV3Key: "k".repeat(32),
    platformKeys: [{ id: KEY_ID, pem: publicKey }],
  };
  return { url, credentials };
}
