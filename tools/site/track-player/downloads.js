// Downloads a site's tracks, and keeps them for offline use. It runs in the worker, before worker.js.

/* exported TrackDownloader */

/**
 * An item of the manifest that tools/src/web/tracks.rs writes.
 * @typedef {object} TrackEntry
 * @property {string} id In 16 hexadecimal digits.
 * @property {string} fileName
 * @property {number} formatIndex
 * @property {number} size In bytes.
 */

/** The delay after a failed download doubles from the first of these to the second. */
const MIN_RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 16_000;
/** A download fails if no data arrives for this long. */
const IDLE_TIMEOUT_MS = 20_000;

/**
 * Downloads the `size` bytes at `url`.
 * @param {string} url
 * @param {number} size
 * @param {RequestCache} httpCacheMode
 */
async function fetchTrackData(url, size, httpCacheMode) {
  const controller = new AbortController();
  const startIdleTimer = () => setTimeout(() => controller.abort(), IDLE_TIMEOUT_MS);
  let idleTimer = startIdleTimer();
  try {
    const response = await fetch(url, { cache: httpCacheMode, signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the server returned status ${response.status} for ${url}`);
    const reader = response.body.getReader();
    const data = new Uint8Array(size);
    let byteCount = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(idleTimer);
      idleTimer = startIdleTimer();
      if (byteCount + chunk.value.length <= size) data.set(chunk.value, byteCount);
      byteCount += chunk.value.length;
    }
    // During a deployment, a host may return its index page for a missing file, or a partly uploaded file.
    if (byteCount !== size) throw new Error(`${url} has ${byteCount} bytes, and ${size} were expected`);
    return data;
  } finally {
    clearTimeout(idleTimer);
  }
}

class TrackDownloader {
  /**
   * For each track that has been started, by id: its first attempt, which never rejects, and its successful one.
   * @type {Map<string, {firstAttempt: Promise<unknown>, loaded: Promise<void>}>}
   */
  #downloads = new Map();

  /**
   * @param {string | Record<string, string>} source The site's URL, or the `embeddedUrls` of the single HTML file.
   * @param {TrackEntry[]} tracks Smallest first.
   * @param {(track: TrackEntry, data: Uint8Array) => void} onLoad
   */
  constructor(source, tracks, onLoad) {
    this.source = source;
    this.tracks = new Map(tracks.map((track) => [track.id, track]));
    this.onLoad = onLoad;
  }

  /** @param {TrackEntry} track */
  #getUrl({ fileName }) {
    return typeof this.source === 'string' ? this.source + fileName : this.source[`./${fileName}`];
  }

  /**
   * Runs `operation` on the cache of tracks. It never rejects: without the cache tracks still play, but not offline.
   * @template T
   * @param {(cache: Cache) => Promise<T>} operation
   */
  async #useCache(operation) {
    // Embedded tracks need no cache.
    if (typeof this.source !== 'string') return undefined;
    try {
      // All builds share it, because a file's name depends only on its content. offline.js ignores it.
      return await operation(await caches.open(`oxcade-tracks ${this.source}`));
    } catch (error) {
      console.warn(error);
      return undefined;
    }
  }

  /**
   * Loads `track` from the cache or else from the network, and returns whether that succeeded.
   * @param {TrackEntry} track
   * @param {RequestCache} httpCacheMode
   */
  async #attemptLoad(track, httpCacheMode) {
    const url = this.#getUrl(track);
    const cachedData = await this.#useCache(async (cache) => (await cache.match(url))?.arrayBuffer());
    const data = cachedData ? new Uint8Array(cachedData)
      : await fetchTrackData(url, track.size, httpCacheMode).catch(console.warn);
    if (!data) return false;
    this.onLoad(track, data);
    if (!cachedData) await this.#useCache((cache) => cache.put(url, new Response(data)));
    return true;
  }

  /**
   * @param {TrackEntry} track
   * @param {Promise<boolean>} firstAttempt
   */
  async #retryUntilLoaded(track, firstAttempt) {
    let isLoaded = await firstAttempt;
    for (let delayMs = MIN_RETRY_DELAY_MS; !isLoaded; delayMs = Math.min(2 * delayMs, MAX_RETRY_DELAY_MS)) {
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      // The HTTP cache may hold the invalid response.
      isLoaded = await this.#attemptLoad(track, 'reload');
    }
  }

  /** @param {TrackEntry | undefined} track It is ignored if it has been started. */
  #startDownload(track) {
    if (!track || this.#downloads.has(track.id)) return;
    const firstAttempt = this.#attemptLoad(track, 'default');
    this.#downloads.set(track.id, { firstAttempt, loaded: this.#retryUntilLoaded(track, firstAttempt) });
  }

  /**
   * Starts the tracks `ids` at once.
   * @param {string[]} ids
   */
  prioritizeTracks(ids) {
    for (const id of ids) this.#startDownload(this.tracks.get(id));
  }

  /** Loads the other tracks one at a time, while no first attempt is running. Then deletes those of other builds. */
  async loadAllTracks() {
    // A map's iterator also yields the entries that are added later, as long as it has not finished.
    const downloads = this.#downloads.values();
    let finishedCount = 0;
    for (const track of this.tracks.values()) {
      for (; finishedCount < this.#downloads.size; finishedCount++) await downloads.next().value?.firstAttempt;
      this.#startDownload(track);
    }
    await Promise.all(Array.from(this.#downloads.values(), ({ loaded }) => loaded));
    await this.#useCache((cache) => this.#deleteOtherTracks(cache));
  }

  /** @param {Cache} cache */
  async #deleteOtherTracks(cache) {
    const urls = new Set(Array.from(this.tracks.values(), (track) => this.#getUrl(track)));
    for (const request of await cache.keys()) {
      if (!urls.has(request.url)) await cache.delete(request);
    }
  }
}
