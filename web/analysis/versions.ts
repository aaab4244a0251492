/**
 * The version of saved discretizers and selectors. Version 2 added each column's format, and a
 * column without one is read in the usual way. It also changed a selector's default method.
 */
export const modelVersion = 2;

/** What is wrong with a saved version, if anything. */
export function versionFault(version: unknown): string | undefined {
  if (version === 1 || version === modelVersion) return undefined;
  return typeof version === 'number' && version > modelVersion
    ? `has version ${version}, from a newer infogain than this one, which reads up to version ${modelVersion}. Upgrade infogain`
    : `is malformed: it needs \`version: 1\` or \`version: ${modelVersion}\`, as infogain writes it`;
}
