/**
 * Colyseus's client, on the package `ws`, which ours use too. It would take Node's own WebSocket if that were there
 * when it is first loaded, and that one is slower, and inflates no message past 4 MB.
 */
export async function loadClient() {
  Reflect.deleteProperty(globalThis, "WebSocket");
  return (await import("@colyseus/sdk")).Client;
}
