/** Keeps the results of one pass over a text for the next, in which nearly all of the text is the same. */
export class Memo<Result> {
  #premise: string | undefined;
  #results = new Map<string, Result>();

  /** Starts a pass. A result of the last pass is used again only if both `premise` and its own key are the same. */
  given(premise: string): (key: string, compute: () => Result) => Result {
    const earlier = premise === this.#premise ? this.#results : undefined;
    const results = new Map<string, Result>();
    [this.#premise, this.#results] = [premise, results];
    return (key, compute) => {
      const result = earlier?.get(key) ?? compute();
      results.set(key, result);
      return result;
    };
  }
}
