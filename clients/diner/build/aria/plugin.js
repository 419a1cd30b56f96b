// WeChat's components take ARIA attributes, which Taro's templates leave out. The runtime must be told the same.
module.exports = (context) => {
  context.registerMethod({
    name: "onSetupClose",
    fn(platform) {
      platform.template.mergeComponents(context, require("./attributes.json"));
      platform.runtimePath = [platform.runtimePath, require.resolve("./runtime.js")].flat();
    },
  });
};
