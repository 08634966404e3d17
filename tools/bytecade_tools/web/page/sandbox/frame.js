// All that runs in the sandbox's frame. It starts the worker, which inherits the frame's lack of
// an origin and of a network, and hands it the page's port.

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.postMessage(null, [...ports]);
  // Ours never speaks to the frame, which may share a thread with the page.
  worker.onmessage = () => worker.terminate();
});
