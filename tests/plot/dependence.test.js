import { accumulatedLocalEffects, partialDependence, summarizeFeatures } from "icecurves";
import { plotFeatures, plotIce, plotPartialDependence, toSvg } from "icecurves/plot";
import { JSDOM } from "jsdom";
import { axesOf, runsOf, textsOf } from "./reading.js";
import { iceOf } from "./results.js";

const { document } = new JSDOM().window;
const rows = [
  { a: 0, b: 0 },
  { a: 0, b: 0 },
  { a: 1, b: 1 },
  { a: 2, b: 1 },
];
const model = (batch) => batch.map(({ a, b }) => a + 10 * b);
const unique = { grid: "unique" };

const lines = (plot) => [...plot.querySelectorAll("[data-part=mean] path:last-child")];
const heights = (plot, line) => runsOf(line)[0].map(([, y]) => axesOf(plot).y.value(y));
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));

test("partial dependence is a line through its values", async () => {
  const plot = plotPartialDependence(await partialDependence(rows, model, "a", unique), {
    document,
  });
  expect(heights(plot, lines(plot)[0])).toEqual(near([5, 6, 7]));
  expect(textsOf(plot, "x-label")).toEqual(["a"]);
});

test("accumulated local effects say what they are", async () => {
  const plot = plotPartialDependence(await accumulatedLocalEffects(rows, model, "a"), { document });
  expect(textsOf(plot, "y-label")).toEqual(["Accumulated local effect on prediction"]);
});

test("a heat map colours each cell by its value, and has dots only where rows are", async () => {
  const pd = await partialDependence(rows, model, ["a", "b"], unique);
  const plot = plotPartialDependence(pd, { document });
  const { x, y } = axesOf(plot);
  const numbers = (node, ...names) => names.map((name) => Number(node.getAttribute(name)));
  const cellAt = (a, b) =>
    [...plot.querySelectorAll("[data-part=cells] rect")].find((cell) => {
      const [left, top, width, height] = numbers(cell, "x", "y", "width", "height");
      return x(a) >= left && x(a) <= left + width && y(b) >= top && y(b) <= top + height;
    });
  // The ends of the viridis scheme.
  expect(cellAt(0.1, 0.1).getAttribute("fill")).toBe("#440154");
  expect(cellAt(1.9, 0.9).getAttribute("fill")).toBe("#fde725");
  expect(cellAt(1, 0.9).textContent).toBe("11 at a 1, b 1");

  const dots = [...plot.querySelectorAll("[data-part=distribution] circle")].map((dot) =>
    numbers(dot, "cx", "cy", "r"),
  );
  const places = dots.map(([cx, cy]) => [Math.round(x.value(cx)), Math.round(y.value(cy))]);
  expect(places).toEqual([
    [0, 0],
    [1, 1],
    [2, 1],
  ]);
  expect((dots[0][2] / dots[1][2]) ** 2).toBeCloseTo(2, 1);
});

test("features are ranked on one scale, and a click names one", async () => {
  const summary = await summarizeFeatures(rows, model);
  const plot = plotFeatures(summary.toReversed(), { document });
  expect(textsOf(plot, "title")).toEqual(["b", "a"]);
  expect(lines(plot).map((line) => heights(plot, line))).toEqual([
    near([0.75, 10.75]),
    near([5, 6, 7]),
  ]);

  const chosen = [];
  plot.addEventListener("choose", ({ detail }) => chosen.push(detail.feature));
  plot
    .querySelectorAll("[role=button]")[1]
    .dispatchEvent(new document.defaultView.MouseEvent("click"));
  expect(chosen).toEqual(["a"]);
});

test("of more outputs than colours, those that move most are shown, and it says so", async () => {
  const slopes = [5, 0, 6, 7, 1, 8, 9, 10, -11];
  const many = (batch) => batch.map(({ a }) => slopes.map((slope) => slope * a));
  const summary = await summarizeFeatures(rows, many, { onWarning() {} });
  const plot = plotFeatures(summary, { document });
  const shown = [0, 2, 3, 5, 6, 7, 8].map((output) => `output ${output}`);
  expect(textsOf(plot, "legend")).toEqual([...shown, "importance"]);
  expect(plot.querySelector("figcaption").textContent).toContain("Of 9 outputs, these 7 move most");
});

// These guard the look against accidents; the tests above and in ice.test.js say what is right.
test.each([
  [
    "a number",
    () =>
      plotIce(
        iceOf(2, [0, 0.5, 1], (curve, x) => curve + x * x),
        { document, width: 300 },
      ),
  ],
  [
    "categories",
    () =>
      plotIce(
        iceOf(2, ["x", "y", null], (curve, x) => curve + (x === "y")),
        { document, width: 300 },
      ),
  ],
  [
    "a heat map",
    async () =>
      plotPartialDependence(await partialDependence(rows, model, ["a", "b"], unique), {
        document,
        width: 200,
        compact: true,
      }),
  ],
])("the SVG of %s is as it was", async (_, draw) => {
  expect(toSvg(await draw()).replaceAll("><", ">\n<")).toMatchSnapshot();
});
