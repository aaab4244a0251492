// The engine's operations. Each type here is a struct in cpp/engine, with the same fields.

type Kind = 'numeric' | 'categorical' | 'date';

/** Memory that the caller has written. */
export interface BufferRef {
  id: number;
  size: number;
  /** Its contents, where the caller could not write to the engine's memory itself. */
  bytes?: Uint8Array;
}

/** For each column, a kind and a place among `formats`, or -1. Absent if no column has one. */
export interface Declarations {
  kinds?: Int8Array;
  formatIndices?: Int32Array;
  formats?: object[];
}

export interface ColumnFormats {
  kinds: Uint8Array;
  /** 1 for a column that has missing values. */
  gaps: Uint8Array;
  /** The columns whose format says anything, and those formats. */
  places: Uint32Array;
  formats: object[];
}

/** Columns that a session holds, or that are laid out in a buffer. */
export type ColumnsRef = { count: number } & Declarations &
  (
    | { table: number; indices: Uint32Array }
    | {
        buffer: BufferRef;
        rows: number;
        textNames: string[];
        cells?: CsvReadOptions['cells'] | undefined;
      }
  );

export type Counts = Partial<
  Record<'rows' | 'columns' | 'pairs' | 'topPairs' | 'matrixColumns' | 'regressors', number>
>;

export interface CompressedMatrix {
  indptr: Int32Array;
  indices: Uint32Array;
  data: Float64Array;
}

export interface ExportedColumn {
  kind: Kind;
  /** Labels are UTF-8, end to end. */
  cells: { values: Float64Array } | { codes: Uint32Array; bytes: Int8Array; ends: Uint32Array };
}

export interface CsvReadOptions {
  delimiter?: string;
  header?: boolean;
  unitsRow?: boolean;
  skipRows?: number;
  skipFooter?: number;
  cells: {
    decimal?: string;
    dateOrder?: 'dmy' | 'mdy' | 'ymd';
    missing?: string[];
    alsoMissing?: string[];
  };
}

export interface CsvBytes {
  buffer: BufferRef;
  share: number;
  isLast: boolean;
}

export interface CsvPass {
  rows: number;
  /** Columns without a header that only a late row fills. */
  moreNames: string[];
  read: Uint32Array;
  /** The memory of each column that was read. */
  bytes: Float64Array;
  again: Uint32Array;
}

/** Cuts, with the least and greatest value of each bin. */
export type Intervals = Record<'cuts' | 'least' | 'greatest', Float64Array>;

export interface TargetBinning {
  bins?: number;
  /** As many bins as the rows allow, unless `bins` is given. */
  fine?: boolean;
  /** Features will be tested against it. */
  tested?: boolean;
}

export interface TargetSummary {
  kind: Kind;
  rows: number;
  droppedRows: number;
  counts: Uint32Array;
  entropy: number;
  classes:
    | { labels: string[]; values: Float64Array }
    | { intervals: Intervals; possibleClasses: number | undefined };
}

export type Detail = 'gain' | 'scores' | 'codes' | 'coarse';

export interface BinningRule {
  method: 'auto' | 'mdlOrQuartiles' | 'mdl' | 'none' | 'equalFrequency';
  bins?: number;
  cuts?: readonly number[];
}

/** An array a field, with an item a feature. */
export interface FeatureFields {
  scores: Record<string, Float64Array>;
  qValues: Float64Array;
  kinds: Uint8Array;
  readings: Uint8Array;
  directions: Uint8Array;
  levels: Uint32Array;
  missing: Uint32Array;
  /** A bit for each of `flagNames`. */
  flags: Uint32Array;
  flagNames: string[];
  duplicateOf: Int32Array;
  /** End to end. */
  cuts: Float64Array;
  cutEnds: Uint32Array;
}

/** All NaN where there are no rows. */
export type EffectEstimate = Record<'value' | 'low' | 'high', number>;

interface Description {
  /** What `counts` are of. */
  levels: Intervals | string[] | Float64Array;
  counts: Uint32Array[];
  missingCounts?: Uint32Array;
  otherLevels?: { levels: number; counts: Uint32Array };
  histogram?: { edges: Float64Array; counts: Uint32Array[] };
  /** For each of `counts`, then the missing values, the other levels and all the rows; or empty. */
  effects: EffectEstimate[];
}

interface Ranking {
  importance: Float64Array;
  order: Uint32Array;
}

/** Bins that are lists of values. A column has either the `labels` or the `numbers`. */
export interface Listing {
  binCount: number;
  labels: string[];
  numbers: ArrayLike<number>;
  /** The bin of each value. */
  bins: ArrayLike<number>;
  otherBin?: number;
}

export interface CutRule {
  method: 'mdl' | 'equalFrequency' | 'equalWidth' | 'custom' | 'optimal' | 'ranked' | 'saved';
  bins?: number;
  minShare?: number;
  positive?: number;
  // An item a column.
  trends?: number[];
  cuts?: (readonly number[])[];
  listed?: Listing[];
}

export interface DiscretizedBatch {
  kinds: Uint8Array;
  /** -1 for a column that is left as it is. The other fields have nothing of it. */
  binCounts: Int32Array;
  /** End to end, with an entry an interval. */
  intervals: Intervals;
  /** For each column of labels. */
  listings: Listing[];
  /** End to end: each column's bins, and then its missing values. */
  counts: { rows: Uint32Array; positives: Uint32Array; woe: Float64Array };
  informationValues: Float64Array;
  /** For each column, unless there is a `matrix`. */
  codes: ArrayLike<number>[];
  matrix?: CompressedMatrix;
  formats: ColumnFormats;
}

export interface Picks {
  /** Places among the features. */
  picks: Uint32Array;
  importance: Float64Array;
}

export interface ForwardPicks extends Picks {
  explained: Float64Array;
  sampledRows: number | undefined;
}

export interface SearchPlan {
  attributes: number;
  mode: 'greedy' | 'exhaustive' | 'best-first';
  direction: 'forward' | 'backward';
  sizes: number[];
}

export interface Subsets {
  /** The bases' attributes end to end, and where each base starts. */
  members: Uint32Array;
  starts: Uint32Array;
  /** For each subset, a base and the attribute to add to it or take from it. */
  bases: Uint32Array;
  toggled: Uint32Array;
  /** If the engine scored them. */
  scores?: Float64Array;
}

export interface Operations {
  memoryUse(): { used: number; reserved: number };
  shareBuffer(buffer: BufferRef): Uint8Array;
  checkLimits(counts: Counts): void;

  storeColumns(request: { columns: ColumnsRef; at: number }): void;
  storeSparse(
    request: { buffer: BufferRef; byRow: boolean; rows: number; columns: number } & Record<
      keyof CompressedMatrix,
      { at: number; length: number }
    >,
  ): void;
  keepTable(columns: ColumnsRef): { kinds: Uint8Array; missing: Uint32Array };
  exportColumns(request: { columns: ColumnsRef; rows?: Uint32Array }): ExportedColumn[];
  describeFormats(columns: ColumnsRef): ColumnFormats;
  compressColumns(request: { columns: ColumnsRef; byRow: boolean }): CompressedMatrix;

  openCsv(options: CsvReadOptions): void;
  findCsvDialect(bytes: CsvBytes): string[] | undefined;
  csvHeader(): string[];
  startCsvPass(request: { columns: ColumnsRef; budget: number }): void;
  addCsvBytes(bytes: CsvBytes): void;
  finishCsvPass(at: number): CsvPass;
  dropColumns(places: Uint32Array): void;

  setTarget(request: { columns: ColumnsRef; binning: TargetBinning }): TargetSummary;
  setGroups(columns: ColumnsRef): number;
  startFeatures(roles: Uint8Array): void;
  binColumns(request: {
    columns: ColumnsRef;
    at: number;
    detail: Detail;
    binning: BinningRule;
  }): void;
  listGroupCandidates(): Uint32Array;
  startGrouping(columns: ColumnsRef): void;
  compareWithCandidates(request: { columns: ColumnsRef; at: number }): void;
  finishGrouping(): { feature: number; ids: Uint32Array } | undefined;
  controlDiscoveries(fdr: number): void;
  describeFeatures(): FeatureFields;
  listIdentifiers(): Uint32Array;
  describeColumn(request: {
    columns: ColumnsRef;
    options: { binning: BinningRule; histogramBins: number; maxLevels: number; positive?: number };
  }): Description;
  discretizeColumns(request: {
    columns: ColumnsRef;
    rule: CutRule;
    readings: Uint8Array;
    matrix?: { columns: ColumnsRef; byRow: boolean };
    places?: Uint32Array;
  }): DiscretizedBatch;
  findStandIns(columns: ColumnsRef): Record<'median' | 'least' | 'greatest', number>[];

  rank(score: string | undefined): Ranking;
  rankStability(request: {
    columns: ColumnsRef;
    options: {
      score?: string;
      fdr: number;
      binning: BinningRule;
      k: number;
      resamples: number;
      seed: number;
    };
  }): { shares: Float64Array } & Record<
    'order' | 'bestRanks' | 'medianRanks' | 'worstRanks',
    Uint32Array
  >;
  weighByRelief(request: {
    columns: ColumnsRef;
    options: { neighbours: number; sampleSize: number; seed: number };
  }): { ranking: Ranking; identifiers: Uint32Array };
  entropies(columns: ColumnsRef): { x: number; joint: number; mutual: number };

  pickFeatures(request: {
    method: 'mrmr' | 'jmi' | 'cmim' | 'cfs' | 'fcbf';
    k: number;
    adjust: boolean;
    given: readonly number[];
  }): Picks & { merit?: number };
  startForward(plan: { given: readonly number[]; seed: number }): Uint32Array;
  codeForForward(request: { columns: ColumnsRef; at: number }): void;
  pickForward(k: number): ForwardPicks;
  interactions(request: {
    top: number;
    binning: BinningRule;
  }): Record<'first' | 'second', Uint32Array> &
    Record<'pValues' | 'qValues' | 'synergy' | 'jointGain', Float64Array>;
  associate(score: string): void;
  associationValues(slice: { first: number; count: number }): Float64Array;

  startSearch(plan: SearchPlan): number;
  scoreByAdjustedR2(request: { columns: ColumnsRef; target: ColumnsRef; names: string[] }): {
    missing: Uint32Array;
    droppedRows: number;
  };
  scoreByCfs(adjust: boolean): void;
  nextSubsets(scores?: Float64Array): Subsets | { subset: Uint32Array; score: number };
}

export type Operation = keyof Operations;
export type ResultOf<Name extends Operation> = ReturnType<Operations[Name]>;
