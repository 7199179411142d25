// Fetches the library, and says what a page's author can do when that fails.
const WAY_OUT = "see Bundlers in the manual, docs/javascript.md";

async function download(url: URL): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    return await response.arrayBuffer();
  } catch (cause) {
    throw new Error(`${url.href} could not be downloaded: ${(cause as Error).message}; ${WAY_OUT}`);
  }
}

export async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("./bridge.wasm", import.meta.url);
  const bytes = await download(url);
  // Many servers answer with their index page for a file that they lack.
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") {
    throw new Error(`the server sent something other than WebAssembly for ${url.href}; ${WAY_OUT}`);
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error(
      `${url.href} could not be compiled. It must arrive whole, the browser needs WebAssembly SIMD, and a ` +
        `content security policy must allow 'wasm-unsafe-eval'. The browser said: ${(cause as Error).message}`,
    );
  }
}
