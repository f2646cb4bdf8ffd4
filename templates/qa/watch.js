// Runs in each page before its own scripts, and counts what the page is still waiting for:
// requests, and timers of up to a second.
(() => {
  const timers = new Set();
  let requests = 0;
  const { setTimeout: later, clearTimeout: cancel, fetch: request } = window;
  const counted = (promise) => {
    requests++;
    return promise.finally(() => later(() => requests--, 0));
  };

  window.setTimeout = (work, delay, ...rest) => {
    const timer = later(work, delay, ...rest);
    if (!(delay > 1000)) {
      timers.add(timer);
      later(() => timers.delete(timer), delay);
    }
    return timer;
  };
  window.clearTimeout = (timer) => {
    timers.delete(timer);
    cancel(timer);
  };
  window.fetch = (...all) => counted(request(...all));
  for (const name of ["json", "text"]) {
    const read = Response.prototype[name];
    Response.prototype[name] = function () {
      return counted(read.call(this));
    };
  }
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (...all) {
    send.apply(this, all);
    if (this.readyState !== this.DONE)
      counted(new Promise((done) => this.addEventListener("loadend", done)));
  };
  Object.defineProperty(window, "gitLoopIsBusy", { value: () => requests + timers.size > 0 });
})();
