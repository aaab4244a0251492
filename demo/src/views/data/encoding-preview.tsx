import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Source } from '../../state/source.js';
import { shortened } from '../../text/format.js';
import { remedyFor, type Found } from '../../text/messages.js';
import { choiceText } from '../../text/options.js';

const mostLetters = 120;

/** A file's first line, and three from line `from` on. */
async function linesOf(file: Blob, encoding: string, from: number): Promise<string[]> {
  const isGzip = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const bytes = isGzip ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
  const lines = new Map<number, string>();
  for (let line = 1; line < from + 3;) {
    const { value } = await reader.read();
    if (value === undefined) break;
    for (const [i, part] of value.split(/\r\n?|\n/).entries()) {
      if (i > 0) line++;
      if (line === 1 || (line >= from && line < from + 3))
        lines.set(line, (lines.get(line) ?? '') + part);
    }
  }
  await reader.cancel();
  return [...lines.values()].filter(Boolean);
}

/** From a little before its first accent, which is what shows a wrong encoding. */
function excerpt(line: string): string {
  const start = line.search(/\P{ASCII}/u) - mostLetters / 3;
  const isCut = line.length > mostLetters && start > 0;
  return shortened(isCut ? `…${line.slice(start)}` : line, mostLetters);
}

/** The lines at fault, as they read in the encoding that an error advises. */
export function EncodingPreview(props: { source: Source; error: Found }): JSX.Element | null {
  const { source, error } = props;
  const encoding = remedyFor(error, 'encoding')?.changes.encoding;
  const lines = useSignal<string[]>([]);
  useEffect(() => {
    if (!encoding || typeof source.content !== 'object') return;
    linesOf(source.content, encoding, error.line ?? 1).then(
      (found) => (lines.value = found),
      // The error above already says that the file cannot be read.
      () => undefined,
    );
  }, [source, error]);
  if (lines.value.length === 0) return null;
  return (
    <figure class="encoding-preview">
      <figcaption>As {choiceText('encoding', encoding)}, it reads:</figcaption>
      <pre>{lines.value.map(excerpt).join('\n')}</pre>
    </figure>
  );
}
