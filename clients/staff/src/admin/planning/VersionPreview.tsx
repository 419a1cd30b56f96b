import { useQuery } from "@apollo/client/react";
import { Drawer, Flex } from "antd";
import { useState } from "react";
import type { MealInput } from "../../schema.graphql";
import { Thumbnail } from "../catalog/Picture";
import { StatusTag } from "../kit/StatusTag";
import { Loaded, Nothing } from "../kit/states";
import { useFormat } from "../kit/useFormat";
import { MealPicker, useMeals } from "./meals";
import { MenuPreviewDocument, type VersionRowFragment } from "./versions.graphql";
import { t } from "./versionTexts";
import "./planning.css";

export function VersionPreview({ version: { id, name }, onClose }: { version: VersionRowFragment; onClose(): void }) {
  const { money } = useFormat();
  const { periods, current } = useMeals();
  const [chosen, setChosen] = useState<MealInput>();
  const query = useQuery(MenuPreviewDocument, { variables: { id, meal: chosen }, fetchPolicy: "no-cache" });
  const meal = chosen ?? query.data?.menuPreview?.meal ?? current;
  return (
    <Drawer open title={t.previewOf(name)} size={560} onClose={onClose}>
      <Flex vertical gap={16}>
        <Flex gap={8} wrap>
          {meal && <MealPicker meal={meal} periods={periods} onChange={setChosen} />}
        </Flex>
        <Loaded query={query}>
          {({ menuPreview: menu }) => {
            if (!menu?.sections.length) return <Nothing text={menu ? t.nothingOffered : t.noMeal} />;
            return menu.sections.map(({ category, entries }) => (
              <section key={category.id} className="preview-section">
                <h2>{category.name}</h2>
                {entries.map(({ item, price, soldOut, portionsLeft }) => (
                  <Flex key={item.id} gap={12} align="center">
                    <Thumbnail url={item.thumbnailUrl ?? item.imageUrl} size={56} />
                    <div style={{ flex: 1 }}>
                      <strong>{item.name}</strong>
                      <div className="item-detail">{item.description}</div>
                    </div>
                    {soldOut && <StatusTag tone="error">{t.soldOut}</StatusTag>}
                    {!soldOut && portionsLeft !== null && <StatusTag>{t.left(portionsLeft)}</StatusTag>}
                    <strong>{money(price)}</strong>
                  </Flex>
                ))}
              </section>
            ));
          }}
        </Loaded>
      </Flex>
    </Drawer>
  );
}
