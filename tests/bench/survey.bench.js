// Every function, called in every way, on odd inputs, ranked by how far each is from its floor.
// `--in=node,firefox` chooses where, `--shape=rows` which inputs, and `--all` prints every case.
import * as tf from "@tensorflow/tfjs";
import { build } from "esbuild";
import * as ort from "onnxruntime-web";
import { root } from "../../scripts/shell.js";
import { BROWSERS, launch } from "../support/browser.js";
import { serve } from "../support/server.js";
import { heading, quick, report, rounded } from "./harness.js";
import { survey } from "./survey/cases.js";
import { SHAPES } from "./survey/inputs.js";

const flag = (name) =>
  process.argv.find((argument) => argument.startsWith(`--${name}=`))?.split("=")[1];
const shapes = Object.keys(SHAPES).filter((name) =>
  new RegExp(quick ? "20 rows" : flag("shape")).test(name),
);
/** Below this, a call is too quick for its distance from the floor to matter. */
const NOTICEABLE = 5;

const ORT = "/tests/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";
const TF = "/tests/node_modules/@tensorflow/tfjs/dist/tf.min.js";
const IN_PAGE = `
  import * as plots from "./dist/esm/plot.js";
  import { survey } from "./tests/bench/survey/cases.js";
  globalThis.surveyWithPlots = async (shape) =>
    survey(shape, { plots, tf, ort: await import("${ORT}") });
`;

async function forEachShape(time) {
  const outcomes = [];
  for (const shape of shapes)
    outcomes.push(...(await time(shape)).map((each) => ({ ...each, shape })));
  return outcomes;
}

const inNode = () => forEachShape((shape) => survey(shape, { ort, tf }));

async function inBrowser(name) {
  const stdin = { contents: IN_PAGE, resolveDir: root };
  const [script] = (await build({ stdin, bundle: true, write: false, external: [ORT] }))
    .outputFiles;
  const files = {
    "/index.html": `<!doctype html><script src="${TF}"></script><script src="page.js"></script>`,
    "/page.js": script.text,
  };
  // Isolation gives the page a finer clock.
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  const server = await serve(root, { files, headers });
  const browser = await launch(name, { protocolTimeout: 900_000 });
  try {
    return await forEachShape(async (shape) => {
      const page = await browser.newPage();
      await page.goto(server.url);
      const outcomes = await page.evaluate((each) => globalThis.surveyWithPlots(each), shape);
      await page.close();
      return outcomes;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}

function print(outcomes, most) {
  for (const { name, way, shape, ms, floor } of outcomes.slice(0, most)) {
    report(`${name}; ${way}; ${shape}`, ms / floor, "×", {
      detail: `${rounded(ms)} ms / ${rounded(floor)} ms`,
    });
  }
}

function printGrowth(outcomes) {
  const smaller = (large) =>
    outcomes.find(
      ({ name, way, shape }) =>
        name === large.name && way === large.way && shape === "100,000 rows",
    );
  const pairs = outcomes
    .filter((large) => large.shape === "1,000,000 rows" && large.ms > NOTICEABLE && smaller(large))
    .map((large) => ({ ...large, floor: smaller(large).ms }));
  print(
    pairs.sort((a, b) => b.ms / b.floor - a.ms / a.floor),
    5,
  );
}

for (const place of flag("in")?.split(",") ?? ["node", ...BROWSERS]) {
  const outcomes = await (place === "node" ? inNode() : inBrowser(place));
  if (process.argv.includes("--all")) {
    heading(`In ${place}: all cases`);
    print(outcomes);
  }
  heading(`In ${place}: of ${outcomes.length} cases, the furthest from their floor`);
  print(
    outcomes.filter(({ ms }) => ms > NOTICEABLE).sort((a, b) => b.ms / b.floor - a.ms / a.floor),
    15,
  );
  heading(`In ${place}: the most growth from 100,000 rows to 1,000,000`);
  printGrowth(outcomes);
}
