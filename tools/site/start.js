// The entry point. It is a classic script with no static imports, so it can report a failure to load the other scripts.
'use strict';

document.documentElement.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
document.documentElement.classList.toggle('embedded', self !== top);

/** This runs first, so that the offline copy is complete as soon as the module has been downloaded. */
async function registerServiceWorker() {
  // The single HTML file has no build, and needs no offline copy.
  if (document.querySelector('meta[name=oxcade-build]')) await navigator.serviceWorker?.register('offline.js');
}

/** @param {unknown} error */
function showLoadError(error) {
  const advice = location.protocol === 'file:' && !document.getElementById('embedded-files')
    ? 'A browser runs it only from a web server, such as: oxcade-tools web --serve'
    : 'Check the connection and reload, or try a newer browser.';
  document.getElementById('status')?.classList.add('failed');
  document.getElementById('status-text')?.replaceChildren(`The console did not load.\n${advice}\n\n${error}`);
}

registerServiceWorker().catch(console.warn);
import('./main.js').then(({ main }) => main()).catch(showLoadError);
