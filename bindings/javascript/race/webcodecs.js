// The peer's worker: a VideoDecoder for each stream's colour and another for its alpha, whose planes go to the page.
const [BLOCK, ALPHA, WIDTH, HEIGHT] = [0xa1, 0xa5, 0xb0, 0xba];
// Segment; Tracks, TrackEntry and Video; Cluster, BlockGroup, BlockAdditions and BlockMore.
const PARENTS = [0x18538067, 0x1654ae6b, 0xae, 0xe0, 0x1f43b675, 0xa0, 0x75a1, 0xa6];
const BLOCK_HEADER_BYTES = 4;
let streams;

/** Yields the id and the bytes of each element that is no parent. It is enough for the race's own files. */
function* elements(bytes) {
  const whole = (part) => part.reduce((sum, byte) => sum * 256 + byte, 0);
  for (let at = 0; at < bytes.length;) {
    const next = () => bytes.subarray(at, (at += Math.clz32(bytes[at]) - 23));
    const id = whole(next());
    const size = whole(next().map((byte, place, {length}) => (place ? byte : byte & (0xff >> length))));
    if (!PARENTS.includes(id)) {
      const body = bytes.subarray(at, (at += size));
      yield {id, body, number: size <= 4 && whole(body)};
    }
  }
}

async function openStream({file, phase}) {
  const all = [...elements(new Uint8Array(await (await fetch(file)).arrayBuffer()))];
  const [codedWidth, codedHeight] = [WIDTH, HEIGHT].map((wanted) => all.find(({id}) => id === wanted).number);
  const tracks = [BLOCK, ALPHA].map((wanted) => {
    const chunks = all
      .filter(({id}) => id === wanted)
      .map(({body}, timestamp) => {
        const data = body.subarray(wanted === BLOCK ? BLOCK_HEADER_BYTES : 0);
        return new EncodedVideoChunk({type: data[0] & 0x0c ? "delta" : "key", timestamp, data});
      });
    let waiting;
    let place = 0;
    const decoder = new VideoDecoder({
      output: (frame) => waiting.resolve(frame),
      error: (error) => waiting.reject(error),
    });
    decoder.configure({codec: "vp09.00.10.08", codedWidth, codedHeight, optimizeForLatency: true});
    return () => {
      waiting = Promise.withResolvers();
      decoder.decode(chunks[place++ % chunks.length]);
      return waiting.promise;
    };
  });
  const decode = () => Promise.all(tracks.map((next) => next()));
  for (let frame = 0; frame < phase; frame++) {
    (await decode()).forEach((each) => each.close());
  }
  return decode;
}

async function nextPicture(decode, spare) {
  const [color, alpha] = await decode();
  const size = color.allocationSize();
  const buffer = spare ?? new ArrayBuffer(2 * size);
  const [[y, cb, cr]] = await Promise.all([color.copyTo(buffer), alpha.copyTo(new Uint8Array(buffer, size))]);
  const {width, height} = color.visibleRect;
  const half = {width: Math.ceil(width / 2), height: Math.ceil(height / 2)};
  color.close();
  alpha.close();
  const planes = [
    {...y, width, height},
    {...cb, ...half},
    {...cr, ...half},
    {offset: size, width, height},
  ];
  return {buffer, planes};
}

onmessage = async ({data}) => {
  try {
    streams ??= await Promise.all(data.streams.map(openStream));
    const pictures = await Promise.all(
      data.buffers ? streams.map((each, at) => nextPicture(each, data.buffers[at])) : [],
    );
    postMessage(pictures, {transfer: pictures.map(({buffer}) => buffer)});
  } catch (error) {
    postMessage(String(error));
  }
};
