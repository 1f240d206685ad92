// Appended to main.js in a browser that has no automation driver. It long-polls the test's server for commands.

/* global $ffi */

(async () => {
  const { postEvent, runQuery } = $ffi;
  const getRealTime = performance.now.bind(performance);
  let skippedMs = 0;
  performance.now = () => getRealTime() + skippedMs;

  const commands = {
    getState() {
      const snapshot = runQuery('state');
      const dialogText = document.querySelector('#sharing[open] input')?.value;
      return { ...snapshot, ...snapshot?.state, hasFocus: document.hasFocus(), dialogText };
    },

    readJournal: () => Object.keys(localStorage).filter((key) => key.includes(':journal:')).sort()
      .map((key) => localStorage[key]).join(''),

    /** Opens the replay `text`, and seeks forward by at least `tickCount` ticks. */
    playReplay({ text, tickCount }) {
      postEvent({ fileOpened: { name: 'released.replay' } }, new TextEncoder().encode(text));
      for (let seekCount = 0; seekCount < 2 + tickCount / 300; seekCount++) {
        postEvent({ keyDown: { code: 'ArrowRight', text: null } });
        postEvent({ keyUp: { code: 'ArrowRight' } });
        skippedMs += 20;
        postEvent('frame');
      }
      return commands.getState();
    },
  };

  let result = null;
  for (;;) {
    const body = JSON.stringify({ result, failures: window.testFailures });
    const [name, argument] = await (await fetch('probe', { method: 'POST', body })).json();
    result = commands[name](argument);
  }
})();
