/** Bytes as text, and compressed. */

export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const step = 0x8000;
  let binary = "";
  for (let at = 0; at < bytes.length; at += step) binary += String.fromCharCode(...bytes.subarray(at, at + step));
  return btoa(binary);
}

export function deflate(bytes: Bytes, format: CompressionFormat): Promise<Bytes> {
  return readAll(new Blob([bytes]).stream().pipeThrough(new CompressionStream(format)));
}

export function inflate(bytes: Bytes, format: CompressionFormat, most?: number): Promise<Bytes> {
  return readAll(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)), most);
}

/** Throws a `RangeError` as soon as there are more than `most` bytes. */
export async function readAll(stream: ReadableStream<Bytes>, most = Infinity): Promise<Bytes> {
  const reader = stream.getReader();
  const parts: Bytes[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    length += part.value.length;
    if (length > most) {
      await reader.cancel();
      throw new RangeError("it is too large");
    }
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** A short name for a text, by FNV-1a. It guards against no attacker. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${(hash >>> 0).toString(36)}-${text.length.toString(36)}`;
}
