// Keeps the screen on.

export function keepAwake() {
  // The browser takes the lock back whenever the tab is hidden.
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
