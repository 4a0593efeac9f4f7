import fc from "fast-check";
import { centerIce, derivativeIce, logitIce, ValueError } from "icecurves";
import { evenly, expectClose, iceOf, rowsOf } from "./curves.js";

const rows = [
  { a: 2, b: 1 },
  { a: 3, b: 3 },
];
const product = () => iceOf(rows, ({ a, b }) => a * b, [1, 2, 4]);
const day = (number) => new Date(Date.UTC(2024, 0, number));

describe("centerIce", () => {
  test("subtracts the first step, from each row's dot too", () => {
    const centred = centerIce(product());
    expect([...centred.values]).toEqual([0, 1, 3, 0, 3, 9]);
    expect([...centred.observed.values]).toEqual([1, 6]);
    expect(centred.scale.transforms).toEqual([{ type: "centered", at: 1 }]);
  });

  test("subtracts any grid value, or each curve's mean", () => {
    expect([...centerIce(product(), { at: 4 }).values]).toEqual([-3, -2, 0, -9, -6, 0]);
    const centred = centerIce(product(), { at: "mean" });
    expectClose(centred.values, [-4 / 3, -1 / 3, 5 / 3, -4, -1, 5]);
    expect(centred.scale.transforms).toEqual([{ type: "centered" }]);
  });

  test("centres each output by itself", () => {
    const ice = iceOf([{ a: 1 }], ({ a }) => [a, 10 - 2 * a], [1, 2]);
    expect([...centerIce(ice).values]).toEqual([0, 0, 1, -2]);
    expect([...centerIce(ice, { at: 2 }).observed.values]).toEqual([-1, 2]);
  });

  test("prefers a category named mean", () => {
    const ice = iceOf([{ a: "max" }], ({ a }) => a.length, ["max", "mean", "median"]);
    expect([...centerIce(ice, { at: "mean" }).values]).toEqual([-1, 0, 2]);
  });

  test.each([
    ["a Date", [day(1), day(2)], day(2)],
    ["a decimal that the grid misses by rounding", [0, 0.1 + 0.2], 0.3],
    ["a decimal on a float32 grid", [0, Math.fround(0.3)], 0.3],
  ])("finds %s", (_, grid, at) => {
    expect(
      centerIce(
        iceOf([{ a: grid[0] }], ({ a }) => +a, grid),
        { at },
      ).values[1],
    ).toBe(0);
  });

  test("remembers only the last of two centrings", () => {
    const twice = centerIce(centerIce(product(), { at: "mean" }), { at: 2 });
    expect(twice.scale.transforms).toEqual([{ type: "centered", at: 2 }]);
  });

  test("names the nearest grid value", () => {
    expect(() => centerIce(product(), { at: 3.5 })).toThrow(/not a grid value.*nearest is 4/);
    expect(() => centerIce(product(), { at: [] })).toThrow(TypeError);
  });
});

describe("derivativeIce", () => {
  test("is exact for a parabola on any grid, in any order, with any window", () => {
    const grids = fc.uniqueArray(fc.integer({ min: -500, max: 500 }), { minLength: 3 });
    const law = (grid, window) => {
      const ice = iceOf([{ a: grid[0] }], ({ a }) => [a, a * a], grid);
      const slopes = derivativeIce(ice, { window });
      const expected = grid.flatMap((a) => [1, 2 * a]);
      expectClose(slopes.values, expected, 6);
      expectClose(slopes.observed.values, [1, 2 * grid[0]], 6);
    };
    fc.assert(fc.property(grids, fc.integer({ min: 3, max: 12 }), law), { seed: 1 });
  });

  test("has the Savitzky-Golay weights over five even points", () => {
    const spike = iceOf([{ a: 0 }], ({ a }) => (a === 4 ? 10 : 0), evenly(0, 8, 9));
    expectClose(derivativeIce(spike, { window: 5 }).values.slice(2, 7), [2, 1, 0, -1, -2]);
  });

  test("gives exactly 0 for a flat curve, and a line's slope from two points", () => {
    const flat = derivativeIce(iceOf(rows, () => 1e9 / 7, [0.1, 0.35, 3]));
    expect([...flat.values]).toEqual([0, 0, 0, 0, 0, 0]);
    expectClose(derivativeIce(iceOf(rows, ({ a }) => 3 * a, [1, 5])).values, [3, 3, 3, 3]);
  });

  test("reads each dot off its curve, and has none beyond the grid", () => {
    const data = [{ a: 1.5 }, { a: null }, { a: 9 }];
    const { observed } = derivativeIce(iceOf(data, ({ a }) => a * a, [0, 1, 2, 4]));
    expect([...observed.values]).toEqual([expect.closeTo(3, 9), NaN, NaN]);
  });

  test("takes repeated grid values, and leaves out the step for missing values", () => {
    const slopes = derivativeIce(iceOf([{ a: 1 }], ({ a }) => a * a, [1, 1, 2, 3, null]));
    expect(slopes.grid).toEqual([1, 1, 2, 3]);
    expect(slopes.shape).toEqual([1, 4, 1]);
    expectClose(slopes.values, [2, 2, 4, 6]);
  });

  test.each([2 ** -53, 2 ** -24])("does not divide a jump by a gap of %d", (gap) => {
    const stump = ({ a }) => (a < 1 ? 0 : 4);
    const ice = iceOf([{ a: 0 }], stump, [0, 1 - gap, 1, 2], { gridKind: "splits" });
    expectClose(derivativeIce(ice).values, [2, 2, 2, 2], 5);
  });

  test("is per millisecond for Dates", () => {
    const ice = iceOf([{ a: day(2) }], ({ a }) => 2 * (a - day(1)), [day(1), day(2), day(5)]);
    expectClose(derivativeIce(ice).values, [2, 2, 2]);
  });

  test("refuses what has no slope", () => {
    expect(() => derivativeIce(iceOf([{ a: "x" }], () => 1, ["x", "y"]))).toThrow(/categorical/);
    expect(() => derivativeIce(iceOf(rows, () => 1, [5, 5, 5]))).toThrow(/two distinct/);
    expect(() => derivativeIce(product(), { window: 2 })).toThrow(ValueError);
  });
});

describe("logitIce", () => {
  const probabilities = (grid, fields) => iceOf([{ a: 0.8 }], ({ a }) => a, grid, fields);

  test("gives whole log-odds, clipped at the ends", () => {
    const logits = logitIce(probabilities([0.8, 0.8, 0.5, 0, 1, 1 + 1e-7]));
    expectClose(logits.values, [1.386, 1.386, 0, -27.631, 27.631, 27.631], 3);
    expectClose(logits.observed.values, [Math.log(4)]);
  });

  test("agrees with the formula for any probabilities", () => {
    const chances = fc.array(fc.double({ min: 1e-12, max: 1 - 1e-12, noNaN: true }), {
      minLength: 1,
    });
    const law = (grid) => {
      const expected = grid.map((p) => Math.log(p / (1 - p)));
      expectClose(logitIce(probabilities(grid)).values, expected, 13);
    };
    fc.assert(fc.property(chances, law), { seed: 1 });
  });

  test("keeps a curve that is not finite so", () => {
    expect([...logitIce(probabilities([NaN, Infinity, -Infinity, 0.5])).values]).toEqual([
      NaN,
      Infinity,
      -Infinity,
      0,
    ]);
  });

  test("refuses prices, margins and transformed curves", () => {
    const margins = probabilities([0.2], { scale: { output: "margin", transforms: [] } });
    expect(() => logitIce(product())).toThrow(/probabilities.*above 1/);
    expect(() => logitIce(probabilities([-0.1]))).toThrow(/below 0/);
    expect(() => logitIce(margins)).toThrow(/margins/);
    expect(() => logitIce(centerIce(probabilities([0.2, 0.4])))).toThrow(/already centred/);
  });
});

test("the transforms compose, across many blocks, and leave their input alone", () => {
  const data = rowsOf(700, (random) => ({ a: random(), b: random() }));
  const logistic = ({ a, b }) => 1 / (1 + Math.exp(-a * b));
  const ice = iceOf(data, (row) => [1 - logistic(row), logistic(row)], evenly(0, 1, 30));
  const before = ice.values.slice();
  const slopes = derivativeIce(centerIce(logitIce(ice)));
  const expected = data.flatMap(({ b }) => [-b, b]);
  expectClose(slopes.observed.values, expected);
  expectClose(slopes.values.slice(-2), expected.slice(-2));
  expect(slopes.scale.transforms.map(({ type }) => type)).toEqual([
    "log-odds",
    "centered",
    "slope",
  ]);
  expect(ice.values).toEqual(before);
  expect(ice.scale.transforms).toEqual([]);
});

test.each([centerIce, derivativeIce, logitIce])("%p refuses what is not whole ICE", (transform) => {
  expect(() => transform(Promise.resolve())).toThrow(/Await it/);
  expect(() => transform(JSON.parse(JSON.stringify(product())))).toThrow(/serialize/);
  expect(() => transform({ ...product(), grid: [1] })).toThrow(/ice.grid does not fit/);
});
