import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";
import type { Server } from "./server";

const KEY_ID = "PUB_KEY_ID_01";
const MERCHANT_ID = "1900000001";
const newKeys = () =>
  generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
const platformKeys = newKeys();

export const WECHAT_APP = { appId: "wx0123456789abcdef", secret: "0123456789abcdef0123456789abcdef" };
export const STRIPE = { secretKey: "sk_test_0123456789abcdef", webhookSecret: "whsec_0123456789abcdef" };
export const WECHAT_PAY = {
  merchantId: MERCHANT_ID,
  appId: WECHAT_APP.appId,
  certificateSerial: "0123456789ABCDEF",
  privateKey: newKeys().privateKey,
  apiV3Key: WECHAT_APP.secret,
  platformKeys: [{ id: KEY_ID, pem: platformKeys.publicKey }],
};

/**
 * Just enough of WeChat, WeChat Pay and Stripe for the app to be taken through them. They send no callbacks, so a
 * payment counts when the server asks. The server's own tests check what it sends to them.
 */
export class Providers {
  origin = "";
  /** WeChat's subscribe messages. */
  readonly messages: { touser: string; page: string }[] = [];
  /** By the server's id for each. */
  readonly payments = new Map<string, { amount: number; paid: boolean; returnUrl?: string }>();

  pay(id: string): void {
    const payment = this.payments.get(id);
    if (!payment) throw new Error(`No payment ${id} was started.`);
    payment.paid = true;
  }

  private answer({ pathname, searchParams }: URL, body: string): object {
    const last = pathname.split("/").pop() ?? "";
    // A code is the openid that it stands for.
    if (pathname.startsWith("/sns/")) return { openid: searchParams.get("js_code") ?? searchParams.get("code") };
    if (last === "stable_token") return { access_token: "token", expires_in: 7200 };
    if (last === "send") {
      this.messages.push(JSON.parse(body));
      return { errcode: 0 };
    }
    if (last === "jsapi" || last === "native") {
      const { out_trade_no: id, amount } = JSON.parse(body);
      this.payments.set(id, { amount: amount.total, paid: false });
      return { prepay_id: id, code_url: `weixin://wxpay/bizpayurl?pr=${id}` };
    }
    if (last === "sessions") {
      const form = new URLSearchParams(body);
      const [id, amount] = [form.get("client_reference_id") ?? "", form.get("line_items[0][price_data][unit_amount]")];
      this.payments.set(id, { amount: Number(amount), paid: false, returnUrl: form.get("success_url") ?? "" });
      return { id, url: `${this.origin}/checkout/${id}`, payment_status: "unpaid" };
    }
    const { amount, paid } = this.payments.get(last) ?? {};
    return pathname.startsWith("/v3/")
      ? { mchid: MERCHANT_ID, out_trade_no: last, trade_state: paid ? "SUCCESS" : "NOTPAY", amount: { total: amount } }
      : {
          id: last,
          payment_status: paid ? "paid" : "unpaid",
          amount_total: amount,
          currency: "cny",
          metadata: { canteen_payment: last },
        };
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "/", this.origin);
    const visited = /^\/checkout\/(\d+)/.exec(url.pathname)?.[1];
    if (visited) {
      this.pay(visited);
      response.writeHead(303, { location: this.payments.get(visited)?.returnUrl }).end();
      return;
    }
    const body = JSON.stringify(this.answer(url, await text(request)));
    const [timestamp, nonce] = [String(Math.floor(Date.now() / 1000)), randomUUID()];
    const signature = sign("sha256", Buffer.from(`${timestamp}\n${nonce}\n${body}\n`), platformKeys.privateKey);
    response.writeHead(200, {
      "content-type": "application/json",
      "wechatpay-timestamp": timestamp,
      "wechatpay-nonce": nonce,
      "wechatpay-serial": KEY_ID,
      "wechatpay-signature": signature.toString("base64"),
    });
    response.end(body);
  }
}

/** Restarts the file's server with every provider pointed at a stand-in, and with its own address for links. */
export function providersForFile(server: Server): Providers {
  const providers = new Providers();
  const listener = createServer((request, response) => void providers.serve(request, response));
  beforeAll(async () => {
    await once(listener.listen(0, "127.0.0.1"), "listening");
    providers.origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
    await server.restart({
      CANTEEN_PUBLIC_URL: server.origin,
      CANTEEN_WECHAT_URL: providers.origin,
      CANTEEN_WECHAT_PAY_URL: providers.origin,
      CANTEEN_STRIPE_URL: providers.origin,
    });
  });
  afterAll(() => void listener.close());
  return providers;
}
