// Decodes clip.webm's sound, plays its second half in a video element, and posts what came of it to the test.
const report = (facts, body = "") => fetch("result?" + new URLSearchParams(facts), {method: "POST", body});

async function play() {
  const file = await (await fetch("clip.webm")).blob();
  const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(await file.arrayBuffer());
  const video = document.body.appendChild(document.createElement("video"));
  video.src = URL.createObjectURL(file);
  video.currentTime = 1;
  await new Promise((resolve, reject) => {
    video.onended = resolve;
    video.onerror = () => reject(video.error);
    video.play().catch(reject);
  });
  const facts = {
    duration: video.duration,
    width: video.videoWidth,
    heard: video.webkitAudioDecodedByteCount > 0,
  };
  report(facts, sound.getChannelData(0));
}

play().catch((error) => report({error: error.message}));
