// Renders a draw call as a list item with its arguments, its source line and its call stack.

import { postJson } from './api.js';
import { createButton, createElement } from './dom.js';

/** @type {Map<string, Promise<string[] | null>>} */
const sourceCache = new Map();

/**
 * Renders the source line at `location` with `contextLines` lines before and after it.
 * Returns an empty array for a file outside the project.
 * @param {import('./api.js').SourceLocation} location
 * @param {number} contextLines
 */
async function renderSource({ file, line }, contextLines) {
  if (!sourceCache.has(file)) sourceCache.set(file, postJson('source', file));
  const firstLine = Math.max(line - contextLines, 1);
  const lines = (await sourceCache.get(file))?.slice(firstLine - 1, line + contextLines) ?? [];
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const rows = lines.map((text, index) => {
    const lineNumber = firstLine + index;
    const className = lineNumber === line ? 'current-line' : '';
    return createElement('span', className, `${String(lineNumber).padStart(4)}  ${text.slice(indent)}`);
  });
  return rows.length ? [createElement('pre', 'source', ...rows)] : [];
}

/**
 * @param {import('./api.js').CallDetails} call
 * @param {number} contextLines The number of source lines to show on each side of the call.
 * @param {(callNumber: number) => void} onSelect Called when the call's number is clicked.
 */
export async function renderCallItem(call, contextLines, onSelect) {
  const swatch = createElement('span', 'swatch');
  swatch.hidden = !call.color;
  swatch.title = call.color ?? '';
  swatch.style.background = call.color ?? '';
  const button = createButton(`${call.number}`, 'Show the frame up to this call', () => onSelect(call.number));
  const name = createElement('span', 'name', call.call);
  const header = createElement('div', 'row mono', button, swatch, name, `${call.file}:${call.line}`);
  const argumentText = call.arguments.map(([parameter, value]) => `${parameter}: ${value}`).join(', ');
  const item = createElement('li', 'call', header, createElement('p', 'mono muted', argumentText));
  item.append(...(await renderSource(call, contextLines)));
  for (const [index, caller] of call.callers.entries()) {
    item.append(createElement('p', 'caller mono muted', `from ${caller.function}, ${caller.file}:${caller.line}`));
    if (index === 0) item.append(...(await renderSource(caller, 0)));
  }
  return item;
}
