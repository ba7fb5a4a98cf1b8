/** Has service-worker.ts keep the site. Where that is not allowed, the page needs the network. */
export function keepForOffline(): void {
  if ("serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").catch((error: unknown) => {
      console.warn("windwright will not work offline:", error);
    });
  }
}
