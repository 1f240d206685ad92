// Client for the inspector's server, which forwards script lines to the cart's process.
// docs/reference.md describes each line and its response.

/**
 * @typedef {{ palette: string[], pixels: string }} FrameImage
 * @typedef {{ file: string, line: number }} SourceLocation
 * @typedef {SourceLocation & { call: string, painted: [number, string][] }} CallPixels
 * @typedef {SourceLocation & { call: string, number: number, color?: string, arguments: [string, string][],
 *   callers: (SourceLocation & { function: string })[] }} CallDetails
 * @typedef {[tick: number, description: string][]} EventList
 * @typedef {{ end: number, input: EventList, sounds: EventList, results: EventList,
 *   failures: EventList }} TimelineEvents
 */

const runIndex = new URLSearchParams(location.search).get('run') ?? '0';

/**
 * Sends `body` as JSON to the endpoint `action`, and returns the parsed response.
 * @param {string} action
 * @param {unknown} body
 * @returns {Promise<any>}
 */
export async function postJson(action, body) {
  const options = { method: 'POST', body: JSON.stringify(body) };
  const response = await fetch(`${action}?${runIndex}`, options).catch(() => null);
  if (!response) throw new Error('oxcade-tools has stopped. Start it again.');
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Returns one response for each of `lines`, except `seek` lines. Throws the first response that is an error.
 * @param {...string} lines
 * @returns {Promise<any[]>}
 */
export async function sendQueries(...lines) {
  const responses = await postJson('ask', lines);
  const failure = responses.find((/** @type {{ error?: string }} */ response) => response.error);
  if (failure) throw new Error(failure.error);
  return responses;
}
