import type { CheckoutFragment, LocationInput, WechatApp } from "@/generated/types";

export interface Reply {
  status: number;
  body: string;
  date: string | null | undefined;
}

export interface Connection {
  send(text: string): void;
  close(): void;
}

export interface ConnectionEvents {
  opened(): void;
  received(text: string): void;
  closed(code?: number): void;
}

/** All that differs between the mini-program (index.ts) and the web (index.h5.ts), but for controls. */
export interface Platform {
  miniProgram: boolean;
  /** The WeChat app that this is running as, if any. */
  wechatApp: WechatApp | null;
  /** Runs before the first page. */
  start(): void;
  language(): string;
  /** Back in the foreground, or back online. */
  onResume(listener: () => void): () => void;
  /** Rejects only when no reply came. */
  post(path: string, headers: Record<string, string>, body: string): Promise<Reply>;
  connect(path: string, protocol: string, events: ConnectionEvents): Connection;
  describePage(title: string, language: string): void;
  /** A code for `wechatSignIn`, if one can be had without leaving the page. */
  wechatCode(): Promise<string | null>;
  /** Goes to WeChat for a code, which `wechatCode` gives on return. */
  authorize?(urlFor: (state: string) => Promise<string>): Promise<void>;
  /** False if the diner gave up. True is no proof of payment. */
  wechatPay(checkout: NonNullable<CheckoutFragment["wechat"]>): Promise<boolean>;
  /** Asks whether WeChat may send one message. It must be called in a tap. */
  allowMessage?(templateId: string): Promise<boolean>;
  leaveFor?(url: string): void;
  /** What a QR code says; null if the diner gave up. */
  scan?(): Promise<string | null>;
  locate(): Promise<LocationInput>;
  copy(text: string): Promise<void>;
  download(path: string, name: string): Promise<void>;
  origin(): string;
}

export const REQUEST_TIMEOUT_MS = 15_000;
