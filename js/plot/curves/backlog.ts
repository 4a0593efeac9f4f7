// Painting that is put off until after a plot has been returned, so that the page stays responsive.
import { Pace } from "../../models/pace.js";

/** Work that can pause at each `yield`. */
export type Slices<Result = void> = Generator<void, Result>;

export function atOnce<Result>(slices: Slices<Result>): Result {
  for (;;) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}

export class Backlog {
  /** Settles when all that has been added so far is done. */
  done = Promise.resolve();
  private readonly pace: Pace;

  constructor(signal: AbortSignal | undefined) {
    this.pace = new Pace({ signal });
  }

  add(slices: Slices): void {
    this.done = this.done.then(() => this.workThrough(slices));
    // Whoever aborts a plot need not wait for it.
    this.done.catch((error: Error) => {
      if (error.name !== "AbortError") throw error;
    });
  }

  private async workThrough(slices: Slices): Promise<void> {
    try {
      do await this.pace.breathe();
      while (!slices.next().done);
    } finally {
      slices.return();
    }
  }
}
