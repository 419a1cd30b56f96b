import { GlobalOutlined } from "@ant-design/icons";
import { Button } from "antd";
import icon from "../../../icon.svg";
import { otherLanguage, switchLanguage } from "../../shared/i18n";

export function Brand() {
  return (
    <div className="brand">
      <img src={icon} alt="" width={28} height={28} />
      Canteen
    </div>
  );
}

export function LanguageButton() {
  return (
    <Button
      type="text"
      icon={<GlobalOutlined aria-hidden />}
      lang={otherLanguage.code}
      onClick={() => switchLanguage()}
    >
      {otherLanguage.name}
    </Button>
  );
}
