// Starts main.c, as index.html?clip=creature.webm&webgl=2&loops=0 says, with threads if the server allows them.
/* exported Module */
const query = new URLSearchParams(location.search);

function show(text) {
  document.querySelector("p").textContent = text;
}

var Module = {
  arguments: [query.get("clip") || "creature.webm", query.get("webgl") || "2", query.get("loops") || "0"],
  print: show,
  onAbort: show,
};

addEventListener("load", () => {
  const script = document.createElement("script");
  script.src = window.crossOriginIsolated ? "vsprite-web-threads.js" : "vsprite-web.js";
  document.body.append(script);
});
