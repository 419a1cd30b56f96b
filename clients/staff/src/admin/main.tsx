import { App, ConfigProvider } from "antd";
import { BrowserRouter } from "react-router";
import { mount } from "../shared/mount";
import { Boundary } from "./shell/Boundary";
import { Gate } from "./shell/Gate";
import { appearance } from "./shell/theme";
import "./admin.css";

mount(
  <ConfigProvider {...appearance}>
    <App>
      <BrowserRouter basename="/admin">
        <Boundary>
          <Gate />
        </Boundary>
      </BrowserRouter>
    </App>
  </ConfigProvider>,
);
