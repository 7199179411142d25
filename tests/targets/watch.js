// Added to the sample's page: when it prints, this posts the text and the canvas's pixels to the test.
/* global Module, PThread */
Module.print = Module.onAbort = (text) => {
  const canvas = document.querySelector("canvas");
  const second = canvas.getContext("webgl2");
  const gl = second || canvas.getContext("webgl");
  const pixels = new Uint8Array(canvas.width * canvas.height * 4);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const threads = typeof PThread === "undefined" ? 0 : PThread.runningWorkers.length;
  const facts = {text, webgl: second ? 2 : 1, error: gl.getError(), threads};
  fetch("result?" + new URLSearchParams(facts), {method: "POST", body: pixels});
};
addEventListener("error", (event) => Module.print(event.message));
