import type { Subsets } from '../runtime/operations.js';

/** Subsets that are written out by name only when they are asked for. */
export class Batch {
  readonly size: number;

  constructor(
    private readonly engine: Subsets,
    private readonly attributes: readonly string[],
  ) {
    this.size = engine.bases.length;
  }

  /** About how many attributes a subset has. */
  get width(): number {
    return 1 + this.engine.members.length / (this.engine.starts.length - 1);
  }

  subset(index: number): string[] {
    const { members, starts } = this.engine;
    const base = this.engine.bases[index] as number;
    const toggled = this.engine.toggled[index] as number;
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
