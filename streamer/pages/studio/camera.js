// The browser's camera, and filming with it. No microphone is ever asked for.

// Firefox records only WebM, and Safari before 18.4 only MP4.
const FORMATS = ["video/webm;codecs=vp8", "video/mp4;codecs=avc1", "video/webm", "video/mp4"];
const BITS_PER_SECOND = 5e6; // fingers blur at a browser's usual rate
const PICTURE = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const CHUNK_MS = 250; // so that a camera that fails has already handed over what it saw
const FAULTS = { NotAllowedError: "cameraDenied", SecurityError: "cameraDenied", NotReadableError: "cameraBusy", AbortError: "cameraBusy" };

// `word` names the advice in the wording.
const fault = (word) => Object.assign(new Error(word), { word });

// They have names only once the page has been allowed one.
export async function listCameras() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices.filter((device) => device.kind === "videoinput" && device.deviceId);
}

// Gives a MediaStream, of the usual camera if the wanted one is gone.
export async function openCamera(deviceId) {
  if (!navigator.mediaDevices) throw fault("cameraInsecure");
  if (!window.MediaRecorder) throw fault("cannotRecord");
  const video = { ...PICTURE, ...(deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "user" }) };
  return navigator.mediaDevices.getUserMedia({ video }).catch(({ name }) => {
    if (deviceId && !FAULTS[name]) return openCamera();
    throw fault(FAULTS[name] ?? "cameraMissing");
  });
}

// Gives `stop`, and promises that it has `begun` and of the `film`. That also comes if the camera
// or the encoder fails.
export function startFilming(stream) {
  const mimeType = FORMATS.find((format) => MediaRecorder.isTypeSupported(format));
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  const chunks = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const film = new Promise((resolve) => {
    recorder.onstop = () => resolve(new Blob(chunks, { type: mimeType?.split(";")[0] }));
  });
  const begun = new Promise((resolve) => (recorder.onstart = resolve));
  recorder.start(CHUNK_MS);
  return { begun, film, stop: () => recorder.state !== "inactive" && recorder.stop() };
}
