import { join, relative } from "node:path";
import type { UserConfigExport } from "@tarojs/cli";
import ROUTES from "../src/shell/routes.json";

const { TARO_ENV, OUT_DIR_H5, OUT_DIR_WEAPP, CANTEEN_PUBLIC_URL, CANTEEN_RESTAURANT_ID } = process.env;
const root = join(__dirname, "..");
const web = TARO_ENV === "h5";
const output = web ? OUT_DIR_H5 : OUT_DIR_WEAPP;

// Sizes are written in real pixels, so that a wide screen does not magnify the page.
const postcss = { pxtransform: { enable: false } };
const hashed = (extension: string) => {
  const name = `assets/[name].[contenthash:10].${extension}`;
  return { filename: name, chunkFilename: name };
};

// WeChat's components take these, and Taro's templates leave them out.
const label = { "aria-label": "" };
const aria = { View: { ...label, "aria-role": "" }, Button: label, Input: label, Image: label };

export default {
  projectName: "canteen",
  framework: "react",
  compiler: { type: "webpack5", prebundle: { enable: false } },
  designWidth: 750,
  deviceRatio: { 750: 1 },
  sourceRoot: "src",
  outputRoot: output ? relative(root, output) : `dist/${TARO_ENV}`,
  alias: { "@": join(root, "src") },
  // The web app is the same for every installation: it talks to the server that it came from.
  defineConstants: {
    SERVER_ORIGIN: JSON.stringify(web ? "" : (CANTEEN_PUBLIC_URL ?? "http://127.0.0.1:8081").replace(/\/$/, "")),
    RESTAURANT_ID: JSON.stringify((!web && CANTEEN_RESTAURANT_ID) || null),
  },
  plugins: web ? [] : [["@tarojs/plugin-inject", { components: aria }]],
  mini: { postcss },
  h5: {
    postcss,
    publicPath: "/app/",
    output: hashed("js"),
    miniCssExtractPluginOption: hashed("css"),
    router: {
      mode: "hash",
      customRoutes: Object.fromEntries(Object.entries(ROUTES).map(([name, path]) => [`/${path}`, `/${name}`])),
    },
    webpackChain(chain) {
      // One download, so that a page still opens when the network has gone or the server has been upgraded.
      chain.merge({
        module: { parser: { javascript: { dynamicImportMode: "eager" } } },
        performance: { hints: false },
      });
    },
  },
} satisfies UserConfigExport<"webpack5">;
