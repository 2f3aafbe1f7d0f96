// Keeps unsent recordings on this device, through a reload or a crash.

const STORE = "unsent";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = request.onblocked = () => reject(request.error);
  });

async function using(mode, use) {
  const opening = indexedDB.open("handcast-studio");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
  const database = await finished(opening);
  try {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(STORE));
    await finished(transaction);
    return request.result;
  } finally {
    database.close();
  }
}

// Gives whether the browser took it. As bytes, since Safari's private windows refuse a Blob.
export async function shelve({ blob, ...about }) {
  const item = { ...about, bytes: await blob.arrayBuffer(), type: blob.type };
  return using("readwrite", (store) => store.put(item)).then(
    () => true,
    () => false,
  );
}

export const unshelve = (key) => using("readwrite", (store) => store.delete(key)).catch(console.warn);

export async function shelved() {
  const items = await using("readonly", (store) => store.getAll()).catch(() => []);
  return items.map(({ bytes, type, ...about }) => ({ ...about, blob: new Blob([bytes], { type }) }));
}
