// Signs and verifies with other people's libraries. Usage: node peer.mjs TASK, with JSON in and JSON out.

import { readFileSync } from "node:fs";

const wechatPay = async () => (await import("wechatpay-axios-plugin")).default;

const tasks = {
  async verifyRequest({ method, target, body, authorization, publicKey }) {
    const { Formatter, Rsa } = await wechatPay();
    const field = (name) => authorization.match(new RegExp(`${name}="([^"]+)"`))[1];
    const message = Formatter.request(method, target, field("timestamp"), field("nonce_str"), body);
    return Rsa.verify(message, field("signature"), publicKey);
  },

  async verifyPaySign({ lines, signature, publicKey }) {
    const { Formatter, Rsa } = await wechatPay();
    return Rsa.verify(Formatter.joinedByLineFeed(...lines), signature, publicKey);
  },

  async encrypt({ plain, key, associatedData }) {
    const { Aes, Formatter } = await wechatPay();
    const nonce = Formatter.nonce(12);
    const ciphertext = Aes.AesGcm.encrypt(plain, key, nonce, associatedData);
    return { algorithm: "AEAD_AES_256_GCM", ciphertext, nonce, associated_data: associatedData };
  },

  async signAsWechatPay({ body, age, serial, privateKey }) {
    const { Formatter, Rsa } = await wechatPay();
    const [timestamp, nonce] = [String(Formatter.timestamp() - age), Formatter.nonce()];
    return [
      ["Wechatpay-Timestamp", timestamp],
      ["Wechatpay-Nonce", nonce],
      ["Wechatpay-Serial", serial],
      ["Wechatpay-Signature", Rsa.sign(Formatter.response(timestamp, nonce, body), privateKey)],
    ];
  },

  async signAsStripe({ payload, age, secret }) {
    const { default: Stripe } = await import("stripe");
    const timestamp = Math.floor(Date.now() / 1000) - age;
    return Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
  },
};

console.log(JSON.stringify(await tasks[process.argv[2]](JSON.parse(readFileSync(0, "utf8")))));
