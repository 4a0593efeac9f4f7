import { core, ValueError, type Native } from "../core/index.js";
import type { BatchOf, ColumnOf, FormOf } from "../data/inference.js";
import { pickNumbers } from "../data/lists.js";
import type { Dataset, InputForm } from "../data/types.js";
import { featuresCheck, featuresOf } from "../grid/features.js";
import { makeGrid, ownSteps, type GridDefaults } from "../grid/grid.js";
import { variableOf, type Variable } from "../grid/variable.js";
import type { Model } from "../models/types.js";
import { readOptions } from "../options/checks.js";
import { sweepChecks } from "../options/shared.js";
import type { SweepOptions } from "../options/types.js";
import type { Feature, FeatureSummary, Swept } from "../results/types.js";
import { withRun, type Run } from "../run/run.js";

export interface SummaryOptions<
  D = Dataset,
  Form extends InputForm = FormOf<D>,
> extends SweepOptions<D, Form> {
  /** Default: every column that the model receives. */
  features?: readonly Feature<ColumnOf<D>>[];
}

const checks = { ...sweepChecks, features: featuresCheck };
const EACH_FEATURE: GridDefaults = { steps: 100, rule: "auto" };

/**
 * Every feature's importance, heterogeneity and partial dependence, most important first. It keeps
 * no curves. `grid` is `"auto"` unless given.
 */
export async function summarizeFeatures<D extends Dataset, Form extends InputForm = FormOf<D>>(
  dataset: D,
  model: Model<NoInfer<BatchOf<D, Form>>>,
  options?: SummaryOptions<NoInfer<D>, Form>,
): Promise<FeatureSummary[]> {
  const settings = readOptions(options, checks);
  return withRun(dataset, model, settings, async (run) => {
    const { used, weights } = run.rows;
    // All features share its weights.
    const blank = run.scope.own(core().makeMeanSink(weights));
    const tasks = [];
    const features = featuresOf(run, settings.features);
    let categorical = 0;
    for (const feature of features) {
      await run.pace.breathe();
      const variable = variableOf(run, feature);
      // stepsNumber is of use unless every feature is categorical.
      const stepsOption = categorical === features.length - 1 ? "stepsNumber" : undefined;
      const swept = makeGrid(run, variable, settings, { ...EACH_FEATURE, stepsOption });
      if (swept.categorical) categorical++;
      const density = core().sharesOf(ownSteps(run, variable, swept), weights, swept.grid.length);
      const shares = stepWeights(run, variable, swept, density);
      const sink = (outputs: number) => core().makeImportanceSink(blank, shares, outputs);
      tasks.push({
        rows: used,
        axes: [variable.axis(swept.grid)],
        sink,
        swept,
        density,
        name: variable.name,
      });
    }
    const sinks = await run.sweep(tasks);

    // Shared, as a copy of the rows and columns for each feature could outweigh the table.
    const provenance = run.conclude();
    const summaries = tasks.map(({ swept, density, name }, index): FeatureSummary => {
      const values = meanOf(sinks[index], name);
      const shape: [number, number] = [swept.grid.length, run.classes.length];
      return {
        feature: swept.feature,
        importance: sinks[index].importance(),
        heterogeneity: sinks[index].heterogeneity(),
        pd: { kind: "pd", values, shape, ...swept, density, ...provenance },
      };
    });
    return summaries.sort((a, b) => b.importance - a.importance);
  });
}

/**
 * Steps count by the rows that made the grid. A sample may miss a rare value, and one row has only
 * its own, which would make any feature look unimportant.
 */
function stepWeights(
  run: Run,
  variable: Variable,
  swept: Swept,
  density: Float64Array,
): Float64Array {
  const sharesAmong = (rows: Int32Array) => {
    const { weights } = run.settings;
    const own = weights ? pickNumbers(weights, rows) : new Float64Array(rows.length).fill(1);
    return core().sharesOf(ownSteps(run, variable, swept, rows), own, swept.grid.length);
  };
  const { selected, used } = run.rows;
  const shares = selected === used ? density : sharesAmong(selected);
  const { rowCount } = run.table;
  return shares.includes(1) ? sharesAmong(core().selectRows(rowCount, {})) : shares;
}

function meanOf(sink: Native.MeanSink, name: string): Float64Array {
  try {
    return sink.mean();
  } catch (cause) {
    if (!(cause instanceof ValueError)) throw cause;
    const remedy = "Or trim the grid with `percentiles`, or leave it out of `features`.";
    throw new ValueError(`${name} cannot be ranked. ${cause.message} ${remedy}`);
  }
}
