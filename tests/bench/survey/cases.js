// Times every function on one shape of input, beside a floor: the time to write, in the plainest
// way, as many numbers as the call must read, hand to its model and predict, and one for each node
// that a row meets on its way down each tree. The floor of an adapter is its runtime alone.
import * as icecurves from "../../../dist/esm/index.js";
import { callbackOf, forestFileOf, inForm, matrixOf, SHAPES } from "./inputs.js";
import { runtimeModelsOf } from "./runtimes.js";

const FORMS = ["matrix", "arrays", "objects", "columns", "arrow"];
const PIXELS = 800 * 500;
/** Calls that would move more numbers than this are left out: they would take minutes. */
const MOST_NUMBERS = 1e10;
/** Past this many, only predict and ICE are timed in every form, and only ICE on a matrix is async. */
const LARGE = 1.5e8;

async function time(call) {
  const times = [];
  for (let spent = 0; times.length < 5 && spent < 250; spent += times.at(-1)) {
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

function methodsOf({ rows, columns, categories }, key) {
  const steps = categories || 100;
  const grid = { onWarning() {}, treatAsCategorical: categories > 0 };
  const features = [0, 1, 2].map(key);
  const silent = { onWarning() {} };
  return [
    ["predict", rows, (data, model) => icecurves.predict(data, model, silent)],
    [
      "ICE",
      rows * steps,
      (data, model) => icecurves.individualConditionalExpectation(data, model, key(0), grid),
    ],
    ["PD", rows * steps, (data, model) => icecurves.partialDependence(data, model, key(0), grid)],
    [
      "two-way PD",
      rows * 400,
      (data, model) => icecurves.partialDependence(data, model, [key(1), key(2)], silent),
    ],
    [
      "ALE",
      rows * 2,
      (data, model) => icecurves.accumulatedLocalEffects(data, model, key(0), grid),
    ],
    [
      "H²",
      6 * Math.min(rows, 500) ** 2,
      (data, model) => icecurves.interactionStrength(data, model, { ...silent, features }),
    ],
    [
      "summary",
      rows * 100 * columns,
      (data, model) => icecurves.summarizeFeatures(data, model, silent),
    ],
  ];
}

function functionsOfCurves(curves, matrix, { categories }) {
  const small = curves.values.length <= 2e7;
  const text = small && icecurves.serialize(curves);
  const half = curves.rows.filter((row) => row % 2 === 0);
  return Object.entries({
    selectIce: () => icecurves.selectIce(curves, { includeRows: half }),
    partialDependenceIce: () => icecurves.partialDependenceIce(curves),
    mergeIceArrays: () => icecurves.mergeIceArrays([curves]),
    centerIce: () => icecurves.centerIce(curves),
    logitIce: () => icecurves.logitIce(curves),
    derivativeIce: !categories && (() => icecurves.derivativeIce(curves)),
    clusterIce: () => icecurves.clusterIce(curves),
    findRegions: () => icecurves.findRegions(curves, matrix),
    contrastRows: () => icecurves.contrastRows(matrix, half),
    dataSupport: !categories && (() => icecurves.dataSupport(curves, matrix)),
    toRows: small && (() => icecurves.toRows(curves)),
    serialize: small && (() => icecurves.serialize(curves)),
    deserialize: small && (() => icecurves.deserialize(text)),
  }).filter(([, call]) => call);
}

/** Each plot, with how many numbers it shows. */
async function plotsOf(plots, curves, matrix, forest) {
  const size = { width: 800, height: 500 };
  const few = { sample: 100, onWarning() {} };
  const mean = icecurves.partialDependenceIce(curves);
  const twoWay = await icecurves.partialDependence(matrix, forest, [1, 2], few);
  const summary = await icecurves.summarizeFeatures(matrix, forest, few);
  const plot = plots.plotIce(curves, size);
  return [
    ["plotIce", curves.values.length, () => plots.plotIce(curves, size)],
    ["iceMark", curves.values.length, () => plots.iceMark(curves).plot(size)],
    ["toSvg", curves.values.length, () => plots.toSvg(plot)],
    ["toPng", curves.values.length, () => plots.toPng(plot)],
    ["plotPartialDependence", mean.values.length, () => plots.plotPartialDependence(mean, size)],
    ["the same, two-way", twoWay.values.length, () => plots.plotPartialDependence(twoWay, size)],
    ["plotFeatures", summary.length * mean.values.length, () => plots.plotFeatures(summary)],
  ];
}

/** ICE through each adapter. It takes 10 steps, since TensorFlow.js is slow. */
async function adaptersOn(runtimes, shape, matrix) {
  const { rows, columns, categories } = shape;
  const grid = categories ? { treatAsCategorical: true } : { stepsNumber: 10 };
  const cells = rows * ((categories || 10) + 1);
  const outcomes = [];
  for (const { way, model, bare } of await runtimeModelsOf(runtimes, shape)) {
    const floors = [];
    for (const size of [256, 2048, 16_384].map((most) => Math.min(most, cells))) {
      const batch = new Float32Array(size * columns).map((_, at) => matrix.data[at % rows]);
      const runAll = async () => {
        for (let done = 0; done < cells; done += size) await bare(batch, size);
      };
      floors.push(((await time(runAll)) * cells) / (size * Math.ceil(cells / size)));
    }
    const options = { ...grid, onWarning() {} };
    const ms = await time(() =>
      icecurves.individualConditionalExpectation(matrix, model, 0, options),
    );
    outcomes.push({ name: "ICE", way, ms, floor: Math.min(...floors) });
  }
  return outcomes;
}

/** Returns `[{ name, way, ms, floor }]`. In a page, pass `plots` to time those too. */
export async function survey(shapeName, { plots, ...runtimes }) {
  const shape = SHAPES[shapeName];
  const { rows, columns, classes } = shape;
  // Memory that is in use already: what a fresh page costs differs tenfold from run to run.
  const room = new Float64Array(4e6).fill(1);
  const perNumber = (await time(() => room.fill(2))) / room.length;
  const outcomes = [];
  const measure = async (name, way, numbers, call) => {
    if (numbers > MOST_NUMBERS) return;
    outcomes.push({ name, way, ms: await time(call), floor: numbers * perNumber });
  };

  const matrix = matrixOf(shape);
  const file = forestFileOf(shape);
  const forest = await icecurves.loadModel(file);
  await measure("loadModel", "text", file.length / 8, () => icecurves.loadModel(file));

  const nodesMet = rows * shape.trees * Math.min(shape.depth, 10);
  const aboutTrees = /trees|stumps|depth/.test(shapeName);
  for (const form of aboutTrees ? ["matrix"] : FORMS) {
    const data = inForm(form, matrix);
    const callback = callbackOf(form, shape);
    const key = (column) => (form === "matrix" || form === "arrays" ? column : `c${column}`);
    await measure("matchColumns", form, rows * columns, () => icecurves.matchColumns(data, forest));
    for (const [name, cells, call] of methodsOf(shape, key)) {
      const numbers = rows * columns + cells * classes;
      const isLarge = numbers + cells * columns > LARGE;
      if (isLarge && form !== "matrix" && name !== "predict" && name !== "ICE") continue;
      await measure(
        name,
        `loaded, ${form}`,
        numbers + (name === "summary" ? columns : 1) * nodesMet,
        () => call(data, forest),
      );
      if (aboutTrees) continue;
      await measure(name, `callback, ${form}`, numbers + cells * columns, () =>
        call(data, callback),
      );
      if (isLarge && (form !== "matrix" || name !== "ICE")) continue;
      await measure(name, `async, ${form}`, numbers + cells * columns, () =>
        call(data, async (batch) => callback(batch)),
      );
    }
  }
  if (aboutTrees) return outcomes;
  outcomes.push(...(await adaptersOn(runtimes, shape, matrix)));

  const [, , ice] = methodsOf(shape, Number)[1];
  const curves = await ice(matrix, forest);
  for (const [name, call] of functionsOfCurves(curves, matrix, shape)) {
    await measure(name, "curves", curves.values.length + rows * columns, call);
  }
  for (const [name, numbers, call] of plots ? await plotsOf(plots, curves, matrix, forest) : []) {
    await measure(name, "plot", numbers + PIXELS, call);
  }
  return outcomes;
}
