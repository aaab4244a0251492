export {
  associationMatrix,
  type AssociationMatrix,
  type AssociationOptions,
} from './api/association-matrix.js';
export { applyDiscretizer, type ApplyDiscretizerOptions } from './api/apply-discretizer.js';
export { cutAttrs, type CutRule } from './api/cut-attrs.js';
export {
  describeFeature,
  type DescribeOptions,
  type FeatureDescription,
} from './api/describe-feature.js';
export { discretize, type DiscretizeOptions } from './api/discretize.js';
export { fitDiscretizer } from './api/fit-discretizer.js';
export { formatCsv } from './api/format-csv.js';
export { formatRanking, type FormatOptions } from './api/format-ranking.js';
export { rankStability, type StabilityOptions, type StableFeature } from './api/rank-stability.js';
export { toFormula } from './api/to-formula.js';
export { toSql, type SqlOptions } from './api/to-sql.js';
export { engineInfo, shutdown, type EngineInfo } from './api/engine-info.js';
export {
  conditionalEntropy,
  entropy,
  jointEntropy,
  mutualInformation,
  type EntropyOptions,
} from './api/entropy.js';
export {
  findInteractions,
  type Interaction,
  type InteractionOptions,
  type Interactions,
} from './api/find-interactions.js';
export { featureSearch, type SearchCall, type SearchResult } from './api/feature-search.js';
export {
  FeatureSelector,
  type MatrixOptions,
  type SelectedMatrix,
  type SelectorRunOptions,
  type Transformed,
} from './selector/feature-selector.js';
export { informationGain, type InformationGainOptions } from './api/information-gain.js';
export { loadTable } from './api/load-table.js';
export { rankFeatures, type RankOptions } from './api/rank-features.js';
export { readCsv, type ReadCsvOptions } from './api/read-csv.js';
export { relief, type ReliefOptions, type ReliefRanking } from './api/relief.js';
export {
  selectFeatures,
  type SelectedFeature,
  type Selection,
  type SelectionMethod,
  type SelectOptions,
} from './api/select-features.js';

export { InfogainError, type ErrorCode, type Warning } from './common/errors.js';

export type { Direction, Effect, EffectOptions } from './analysis/effects.js';
export type { GroupsInfo, Summary } from './analysis/analysis.js';
export type {
  FeatureFacts,
  Flag,
  RankedAttribute,
  RankedFeature,
  Ranking,
} from './analysis/ranking.js';
export type { Reading } from './analysis/readings.js';
export type { PairScore, Score, Scores } from './analysis/scores.js';
export type {
  Binning,
  DataOptions,
  EvidenceOptions,
  ScoringOptions,
  TargetOptions,
} from './analysis/options.js';
export type { Monotone } from './analysis/binning-plan.js';
export type { DiscretizeMethod, DiscretizerOptions } from './analysis/discretize-options.js';
export type { FittedDiscretizer } from './analysis/fit-bins.js';
export type { Cuts } from './analysis/given-cuts.js';
export type {
  BinOutput,
  ColumnModel,
  DiscretizerModel,
  Placement,
} from './analysis/discretizer-model.js';
export type { Discretized, DiscretizedColumns } from './analysis/discretizing.js';
export type { TargetInfo } from './analysis/target.js';
export type { Unit } from './analysis/units.js';
export type { CsvSource } from './input/file/bytes.js';
export type { ColumnFormat, SavedColumn } from './input/format.js';
export type { CsvOptions, DateOrder, LayoutOptions } from './input/csv/options.js';
export type {
  ArqueroTable,
  ArrowTable,
  ArrowVector,
  Cell,
  ColumnInfo,
  Columns,
  ColumnValues,
  Data,
  FileFormat,
  Kind,
  Matrix,
  Rows,
  SparseMatrix,
  Table,
  ToColumnsOptions,
  Vector,
} from './input/types.js';
export type { RunOptions } from './runtime/call.js';
export type { Progress } from './runtime/protocol.js';
export type {
  BuiltInSearchOptions,
  CustomSearchOptions,
  Evaluator,
  SearchOptions,
} from './search/options.js';
export type { ScoredSubset } from './search/run.js';
export type { SelectorEntry } from './selector/choose.js';
export type { ColumnEncoding } from './selector/encoding.js';
export type { SelectorModel } from './selector/model.js';
export type { SelectorOptions } from './selector/options.js';
export type { SqlDialect } from './sql/dialects.js';
