// Tables and plots at the explorer's limits and just past them, with each thread's heaps capped.
import { xgboostFile } from "../support/forests.js";
import { startExplorer } from "./driver.js";

const args = ["--js-flags=--max-old-space-size=600 --wasm-max-mem-pages=16384"];

let explorer, user;
beforeAll(async () => {
  explorer = await startExplorer("chromium", { args });
  user = await explorer.open("#data=own");
});
afterAll(() => explorer?.close());

const listOf = (length, item) => Array.from({ length }, (_, index) => item(index));
const namesOf = (count) => listOf(count, (column) => `c${column}`);
const tableOf = (rows) => ["table.csv", [namesOf(rows[0].length), ...rows].join("\n")];
const step = (feature, below, right) => ({ feature, below, left: 0, right });

function modelOf(features, trees, objective) {
  const file = JSON.parse(xgboostFile({ features, trees, objective }));
  if (objective) file.learner.learner_model_param.base_score = "1";
  file.learner.feature_names = namesOf(features);
  return ["model.json", JSON.stringify(file)];
}

test("a model of 20,000 features is ranked whole", async () => {
  const trees = [step(19_999, 0.5, 3), step(7, 0.5, 2), step(10_000, 0.5, 1)];
  const rows = listOf(4, (row) => Array(20_000).fill(row % 2));
  await user.drop(modelOf(20_000, trees), tableOf(rows));
  expect(await user.text("#overview-heading")).toBe("20,000 features");
  expect((await user.texts(".card button > span")).slice(0, 3)).toEqual(["c19999", "c7", "c10000"]);
  expect(await user.texts(".card figure")).toHaveLength(12);
  await user.set("Search the features", "c12345");
  expect(await user.numbers(".card")).toEqual([0]);
  expect(await user.texts(".card figure")).toHaveLength(1);
});

test.each([
  ["over 20,000 columns", () => tableOf([Array(20_001).fill(1)])],
  ["over 10,000,000 rows", () => ["table.csv", `c0\n${"1\n".repeat(10_000_001)}`]],
  ["over 2,500 rows", () => tableOf([Array(20_000).fill(1), ...listOf(2500, () => [1, 1])])],
])("a table of %s is refused", async (limit, table) => {
  await user.drop(table());
  expect(await user.text("[role=alert] p")).toContain(limit);
});

test("a search leaves the scale of the small plots alone", async () => {
  const trees = [step(0, 0.5, 1000), step(19, 0.5, 1)];
  await user.drop(modelOf(20, trees), tableOf(listOf(4, (row) => Array(20).fill(row % 2))));
  await user.set("Search the features", "c18");
  expect(await user.text(".overview > .quiet")).toContain("from 0 up to 1,001");
});

test("a feature along which the model overflows spoils no other card", async () => {
  const trees = [step(0, 0.5, 1), step(1, 1.5, 900), step(1, 2.5, -900)];
  const rows = listOf(4, (row) => [row % 2, ...Array(7).fill(row)]);
  await user.drop(modelOf(8, trees, "count:poisson"), tableOf(rows));
  expect(await user.texts(".card figure")).toHaveLength(7);
  expect(await user.text(".card:has([title=c1])")).toContain("too extreme to rank");
});

test("blank lines do not count as rows", async () => {
  const [name, text] = tableOf(listOf(4, (row) => Array(1000).fill(row % 2)));
  await user.drop(modelOf(1, [step(0, 0.5, 1)]), [name, text + "\n".repeat(60_000)]);
  expect(await user.text(".title")).toContain("4 rows");
});

test("a file past the limit is refused unread", async () => {
  await user.page.evaluate(() => {
    const file = Object.defineProperty(new File(["a"], "huge.csv"), "size", { value: 251e6 });
    const dataTransfer = { types: ["Files"], files: [file] };
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  });
  await user.settled();
  expect(await user.text("[role=alert] p")).toContain("251 MB, and the limit is 250 MB");
});

test("a grid of 3,000 splits draws as many curves as fit in 60 million values", async () => {
  const trees = listOf(3000, (cut) => step(0, cut + 0.5, 1));
  await user.drop(modelOf(1, trees), tableOf(listOf(12_004, (row) => [row % 3001])));
  await user.set("Grid", "splits");
  // Each split has a step on either side, and the range has its two ends.
  const fitting = Math.floor(60e6 / (2 * 3000 + 2));
  expect(await user.text(".detail")).toContain(`Only ${fitting.toLocaleString("en")} rows`);
  await user.press("Copy as code");
  expect(await user.text(".code pre")).toContain(`sample: ${fitting},`);
});

test("nothing went wrong", () => expect(user.errors).toEqual([]));
