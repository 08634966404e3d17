// All that runs in the sandbox's frame. It starts the worker, which inherits the frame's lack of
// an origin and of a network, and hands it the page's port.

addEventListener("message", ({ source, data, ports }) => {
  // Another site could frame this file without the sandbox, to run its own code in our origin.
  if (source !== parent || origin !== "null") return;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.postMessage(null, [...ports]);
  // Ours never speaks to the frame, which may share a thread with the page.
  worker.onmessage = () => worker.terminate();
});
