import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const holdsOptions = (node) =>
  ts.isInterfaceDeclaration(node) && /(Options|Rules)$/.test(node.name.text);

/**
 * An option that is `undefined` is not given. Under `exactOptionalPropertyTypes` its type must say
 * so, and this adds that to every option in a declaration file.
 */
export function allowUndefinedOptions(file) {
  let text = readFileSync(file, 'utf8');
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const types = source.statements
    .filter(holdsOptions)
    .flatMap(({ members }) =>
      members.filter((member) => ts.isPropertySignature(member) && member.questionToken),
    )
    .map(({ type }) => type);
  for (const type of types.reverse()) {
    const written = type.getText(source);
    const wider = `${ts.isFunctionTypeNode(type) ? `(${written})` : written} | undefined`;
    text = text.slice(0, type.getStart(source)) + wider + text.slice(type.end);
  }
  writeFileSync(file, text);
}
