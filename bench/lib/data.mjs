// The workload's data, the same for every system.
export const DINERS = 1000;
export const PAST_ORDERS = 20;
export const LINES = 3;
export const STOCK = 10_000_000;

export const range = (count) => Array.from({ length: count }, (_, i) => i + 1);

const CATEGORIES = ["今日推荐", "盖饭套餐", "面食粉类", "家常小炒", "清蒸炖菜", "素食轻食", "汤羹粥品", "点心小吃"];
const STYLES = ["招牌红烧", "秘制香辣", "家常酱爆", "清香葱油", "川味麻辣", "广式蜜汁", "湘味小炒", "黑椒铁板"];
const MAINS = ["牛肉", "鸡腿", "排骨", "豆腐", "茄子", "鱼片", "虾仁", "鸭胸", "菌菇", "里脊"];
const GROUPS = [
  ["份量", ["小份", "中份", "大份"]],
  ["辣度", ["不辣", "微辣", "特辣"]],
];

export const categories = CATEGORIES.map((name, i) => ({ id: i + 1, name }));

/** Dish n has option groups 2n-1 and 2n, and options 6n-5 to 6n. */
export const dishes = range(80).map((id) => {
  const categoryId = Math.ceil(id / 10);
  const name = STYLES[categoryId - 1] + MAINS[(id - 1) % 10];
  return {
    id,
    categoryId,
    name,
    description: `${name}选用当日新鲜食材，现点现做，搭配时令蔬菜和米饭。`,
    price: 800 + (id % 17) * 100,
    imageUrl: `/images/dishes/${id}.webp`,
    allergens: ["SOY", "GLUTEN"].slice(0, id % 3),
    nutrition: {
      energyKcal: 400 + id,
      proteinGrams: 15 + (id % 20),
      fatGrams: 10 + (id % 15),
      carbohydrateGrams: 40 + (id % 30),
      sodiumMilligrams: 600 + id,
    },
    optionGroups: GROUPS.map(([groupName, optionNames], g) => ({
      id: (id - 1) * 2 + g + 1,
      name: groupName,
      options: optionNames.map((optionName, o) => ({
        id: (id - 1) * 6 + g * 3 + o + 1,
        name: optionName,
        priceDelta: o * 100,
      })),
    })),
  };
});

export const optionsOf = (dish) => dish.optionGroups.flatMap((group) => group.options);

const pick = (items) => items[Math.floor(Math.random() * items.length)];

/** The hot dish and two different others, one of each, with one option on each line. */
export function randomLines() {
  const chosen = new Set([dishes[0]]);
  while (chosen.size < LINES) chosen.add(pick(dishes));
  return [...chosen].map((dish) => ({
    dishId: dish.id,
    optionId: pick(pick(dish.optionGroups).options).id,
    quantity: 1,
  }));
}

/** Enough different orders that no system gains from seeing the same few. */
export const manyOrders = (order) => range(5000).map(() => order(randomLines()));

/** What a whole menu and a whole history hold, wherever the fields have these names. */
export const WHOLE_MENU = { marker: '"priceDelta"', count: dishes.flatMap(optionsOf).length };
export const WHOLE_HISTORY = { marker: '"unitPrice"', count: PAST_ORDERS * LINES };
