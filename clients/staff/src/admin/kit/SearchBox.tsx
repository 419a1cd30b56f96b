import { SearchOutlined } from "@ant-design/icons";
import { Input } from "antd";
import { useEffect, useEffectEvent, useState } from "react";
import { words } from "../../shared/words";

/** Reports what is typed once the typing pauses. */
export function SearchBox({ placeholder, onSearch }: { placeholder: string; onSearch(text: string): void }) {
  const [text, setText] = useState("");
  const search = useEffectEvent(onSearch);
  useEffect(() => {
    const timer = setTimeout(() => search(text.trim()), 250);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <Input
      role="searchbox"
      aria-label={words.search}
      placeholder={placeholder}
      prefix={<SearchOutlined aria-hidden />}
      allowClear
      value={text}
      onChange={({ target }) => setText(target.value)}
      style={{ width: 280 }}
    />
  );
}
