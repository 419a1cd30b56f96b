import ROUTES from "./shell/routes.json";

export default {
  pages: Object.values(ROUTES),
  window: {
    navigationBarBackgroundColor: "#f7f4ef",
    navigationBarTextStyle: "black",
    backgroundColor: "#f7f4ef",
  },
  ...(process.env.TARO_ENV === "h5" && { animation: false }),
  requiredPrivateInfos: ["chooseLocation"],
  permission: { "scope.userLocation": { desc: "用于确认收货地址是否在配送范围内" } },
};
