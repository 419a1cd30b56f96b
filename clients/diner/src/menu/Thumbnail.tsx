import type { ReactNode } from "react";
import { Picture, View } from "@/ui/elements";
import { Icon } from "@/ui/Icon";

interface Props {
  item: { imageUrl: string | null; thumbnailUrl: string | null } | null | undefined;
  small?: boolean;
}

export function Thumbnail({ item, small }: Props): ReactNode {
  const src = item?.thumbnailUrl ?? item?.imageUrl;
  return (
    <View className={small ? "thumbnail thumbnail-small" : "thumbnail"}>
      {src ? <Picture className="thumbnail-picture" src={src} /> : <Icon name="bowl" />}
    </View>
  );
}
