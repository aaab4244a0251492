/** The CSC or CSR form of an array of rows. */
export function toSparse(rows, format) {
  const lines =
    format === 'csr' ? rows : rows[0].map((_, column) => rows.map((row) => row[column]));
  const [indptr, indices, data] = [[0], [], []];
  for (const line of lines) {
    line.forEach((value, index) => value !== 0 && (indices.push(index), data.push(value)));
    indptr.push(data.length);
  }
  return {
    format,
    shape: [rows.length, rows[0].length],
    indptr: Int32Array.from(indptr),
    indices: Int32Array.from(indices),
    data: Float64Array.from(data),
  };
}
