import { shortened } from '../text/format.js';
import { palette, type Swatch } from './palette.js';

/** Characters that a CSV may hold and XML may not. */
const notXml = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const margin = 16;
const lineHeight = 20;

function element(name: string, attributes: object, ...children: (Node | string)[]): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** The text of a chart's file, with its title, legend and background. */
export function standaloneSvg(
  chart: SVGSVGElement,
  title: string,
  legend: readonly Swatch[] = [],
): string {
  const { ink, surface } = palette.value;
  const size = { width: chart.viewBox.baseVal.width, height: chart.viewBox.baseVal.height };
  const keys = legend.map(({ label, color }, i) => {
    const y = margin + lineHeight * (i + 1.5);
    return element(
      'g',
      {},
      element('rect', { x: margin, y, width: 10, height: 10, rx: 2, fill: color }),
      element('text', { x: margin + 16, y: y + 9 }, shortened(label, size.width / 8)),
    );
  });
  const top = margin + lineHeight * (legend.length + 2);
  const [width, height] = [size.width + 2 * margin, top + size.height + margin];
  const body = chart.cloneNode(true) as Element;
  for (const [key, value] of Object.entries({ ...size, x: margin, y: top }))
    body.setAttribute(key, String(value));
  const svg = element(
    'svg',
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      color: ink,
      fill: ink,
      'font-family': 'Inter, system-ui, sans-serif',
      'font-size': 12,
    },
    element('title', {}, title),
    element('rect', { width, height, fill: surface }),
    element(
      'text',
      { x: margin, y: margin + 12, 'font-size': 14, 'font-weight': 600 },
      shortened(title, size.width / 7.5),
    ),
    ...keys,
    body,
  );
  return new XMLSerializer().serializeToString(svg).replace(notXml, '\ufffd');
}
