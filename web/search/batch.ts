/** See `describeBatch` in cpp/bindings/subsets.cpp. */
export interface EngineBatch {
  /** The bases' attributes end to end, and where each base starts. */
  members: Uint32Array;
  starts: Uint32Array;
  /** For each subset, a base and the attribute to add to it or take from it. */
  steps: Uint32Array;
  /** If the engine scored them. */
  scores?: Float64Array;
}

/** Subsets that are written out by name only when they are asked for. */
export class Batch {
  readonly size: number;

  constructor(
    private readonly engine: EngineBatch,
    private readonly attributes: readonly string[],
  ) {
    this.size = engine.steps.length / 2;
  }

  /** About how many attributes a subset has. */
  get width(): number {
    return 1 + this.engine.members.length / (this.engine.starts.length - 1);
  }

  subset(index: number): string[] {
    const { members, starts, steps } = this.engine;
    const base = steps[2 * index] as number;
    const toggled = steps[2 * index + 1] as number;
    const begin = starts[base] as number;
    const end = starts[base + 1] as number;
    let split = end;
    while (split > begin && (members[split - 1] as number) >= toggled) split--;
    const removes = split < end && members[split] === toggled;

    // An array that is pushed to has room to spare, and there may be millions.
    const names = new Array<string>(end - begin + (removes ? -1 : 1));
    let length = 0;
    for (let at = begin; at <= end; at++) {
      if (at === split && removes) continue;
      if (at === split) names[length++] = this.attributes[toggled] as string;
      if (at < end) names[length++] = this.attributes[members[at] as number] as string;
    }
    return names;
  }
}
