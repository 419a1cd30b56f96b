// What WeChat gives a mini-program, on top of miniprogram-simulate: a stack of pages, and a network that is real.
import { createRequire } from "node:module";
import { join } from "node:path";
import { JSDOM } from "jsdom";
import { expect } from "vitest";
import WebSocket from "ws";

const require = createRequire(import.meta.url);

type Hooks = Record<string, ((...given: unknown[]) => void) | undefined>;
type Simulate = typeof import("miniprogram-simulate");
type Rendered = ReturnType<Simulate["render"]> & { attach(parent: Element): void; detach(): void };
type Callbacks = { success?(result: object): void; fail?(error: object): void };

interface Node {
  tagName?: string;
  attrs?: { name: string; value: unknown }[];
  children?: (Node | string)[];
}

/** One of the `wx` calls that answer through callbacks or, given none, a promise. */
const call =
  <Options>(work: (options: Options) => unknown) =>
  (options: Options & Callbacks) => {
    const answer = (async () => ({ errMsg: "ok", ...Object(await work(options)) }))().catch((error) =>
      Promise.reject({ errMsg: `fail ${error}` }),
    );
    if (!options.success && !options.fail) return answer;
    void answer.then(options.success, options.fail);
  };

const textOf = (node: Node | string): string =>
  typeof node === "string" ? node : (node.children ?? []).map(textOf).join(" ");
const attribute = (node: Node, name: string) => node.attrs?.find((attr) => attr.name === name)?.value;
const descendants = (node: Node | string): Node[] =>
  typeof node === "string" ? [] : [node, ...(node.children ?? []).flatMap(descendants)];
const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

export class Wechat {
  /** What `wx.login` answers. */
  code = "";
  onPayment: (prepay: string) => void = () => {};
  readonly consents: string[] = [];
  title = "";

  private readonly simulate: Simulate;
  private app: Hooks = {};
  private readonly stack: { view: Rendered; hooks: Hooks }[] = [];
  private readonly loaded = new Map<string, string>();
  private readonly sockets = new Set<WebSocket>();
  private readonly showListeners = new Set<() => void>();
  private background = false;

  constructor(private readonly folder: string) {
    const { window } = new JSDOM();
    const { document, Event, CustomEvent, TouchEvent } = window;
    Object.assign(globalThis, { window, document, Event, CustomEvent, TouchEvent, wx: this.api() });
    this.simulate = require("miniprogram-simulate");
    const { Component } = globalThis as unknown as { Component(definition: object): void };
    Object.assign(globalThis, {
      App: (app: Hooks) => {
        this.app = app;
      },
      Page: ({ data, ...methods }: { data: object }) => Component({ data, methods }),
      getApp: () => this.app,
      getCurrentPages: () => this.stack.map(({ hooks }) => hooks),
    });
    require(join(folder, "app.js"));
    this.app.onLaunch?.({});
  }

  private api(): object {
    const storage = new Map<string, unknown>();
    const navigate = (closes: () => number) => call(({ url }: { url: string }) => this.open(url, closes()));
    return {
      getAppBaseInfo: () => ({ language: "zh_CN" }),
      getStorageSync: (key: string) => structuredClone(storage.get(key) ?? ""),
      setStorageSync: (key: string, value: unknown) => storage.set(key, structuredClone(value)),
      onAppShow: (listener: () => void) => this.showListeners.add(listener),
      offAppShow: (listener: () => void) => this.showListeners.delete(listener),
      onNetworkStatusChange() {},
      offNetworkStatusChange() {},
      setNavigationBarTitle: call(({ title }: { title: string }) => {
        this.title = title;
      }),
      navigateTo: navigate(() => 0),
      redirectTo: navigate(() => 1),
      reLaunch: navigate(() => this.stack.length),
      navigateBack: call(() => this.back()),
      login: call(() => ({ code: this.code })),
      requestPayment: call((order: { package: string }) => this.onPayment(order.package.replace("prepay_id=", ""))),
      requestSubscribeMessage: call(({ tmplIds }: { tmplIds: string[] }) => {
        this.consents.push(...tmplIds);
        return Object.fromEntries(tmplIds.map((id) => [id, "accept"]));
      }),
      request: call(
        async ({ url, method, header, data }: { url: string; method: string; header: HeadersInit; data: string }) => {
          if (this.background) throw new Error("interrupted");
          const reply = await fetch(url, { method, headers: header, body: data });
          return { statusCode: reply.status, header: Object.fromEntries(reply.headers), data: await reply.text() };
        },
      ),
      connectSocket: (options: { url: string; protocols: string[] } & Callbacks) => {
        const socket = new WebSocket(options.url, options.protocols).on("error", () => {});
        this.sockets.add(socket);
        if (this.background) socket.terminate();
        call(() => {})(options);
        return {
          onOpen: (listener: () => void) => socket.on("open", listener),
          onMessage: (listener: (event: object) => void) =>
            socket.on("message", (data) => listener({ data: String(data) })),
          onClose: (listener: (event: object) => void) => socket.on("close", (code) => listener({ code })),
          onError: (listener: () => void) => socket.on("error", listener),
          send: ({ data }: { data: string }) => socket.send(data),
          close: () => socket.close(),
        };
      },
    };
  }

  private get top(): { view: Rendered; hooks: Hooks } | undefined {
    return this.stack.at(-1);
  }

  private close(count: number): void {
    for (const { view, hooks } of this.stack.splice(this.stack.length - count).reverse()) {
      hooks.onUnload?.();
      view.detach();
    }
  }

  /** As WeChat does, it passes the parameters on without decoding them. */
  open(url: string, closing = this.stack.length): void {
    const [path = "", query] = url.replace(/^\//, "").split("?");
    if (closing === 0) this.top?.hooks.onHide?.();
    this.close(closing);
    const options = { rootPath: this.folder, compilerOptions: { maxBuffer: 2 ** 26 } };
    const id = this.loaded.get(path) ?? this.simulate.load(join(this.folder, path), options);
    this.loaded.set(path, id);
    const view = this.simulate.render(id);
    const hooks = Object.assign(view.instance, { route: path }) as unknown as Hooks;
    this.stack.push({ view, hooks });
    view.attach(document.createElement("div"));
    hooks.onLoad?.(Object.fromEntries(query?.split("&").map((pair) => pair.split("=")) ?? []));
    hooks.onShow?.();
    hooks.onReady?.();
  }

  back(): void {
    this.close(1);
    this.top?.hooks.onShow?.();
  }

  /** In the background, WeChat drops sockets and refuses requests. */
  hide(): void {
    this.background = true;
    this.top?.hooks.onHide?.();
    for (const socket of this.sockets) socket.terminate();
  }

  show(): void {
    this.background = false;
    for (const listener of this.showListeners) listener();
    this.top?.hooks.onShow?.();
  }

  /** The page as WeChat's own template compiler renders it. */
  private get tree(): Node {
    return (this.top?.view.toJSON() ?? {}) as Node;
  }

  get text(): string {
    return tidy(textOf(this.tree));
  }

  async sees(text: string): Promise<void> {
    await expect.poll(() => this.text).toContain(text);
  }

  private async dispatch(name: string, isControl: (node: Node) => boolean, event: string, detail = {}): Promise<void> {
    const find = () =>
      descendants(this.tree).find(
        (node) =>
          isControl(node) &&
          !String(attribute(node, "class")).includes("is-disabled") &&
          String(attribute(node, "ariaLabel") || tidy(textOf(node))).startsWith(name),
      );
    await expect.poll(() => find() !== undefined || `no "${name}" in: ${this.text}`).toBe(true);
    this.top?.view.querySelector(`#${attribute(find() ?? {}, "id")}`)?.dispatchEvent(event, { detail });
  }

  tap(name: string): Promise<void> {
    return this.dispatch(name, (node) => attribute(node, "ariaRole") === "button", "tap");
  }

  fill(label: string, value: string): Promise<void> {
    return this.dispatch(label, (node) => node.tagName === "wx-input", "input", { value });
  }
}
